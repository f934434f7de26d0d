// The paired test for weights: two files play the same seeded games, which no fitting uses.
// See docs/solver.md.
#include <cstdio>

#include "../player/player.hpp"
#include "luck.hpp"
#include "weights_file.hpp"

namespace {

using namespace spider;
using namespace spider::player;

// Fitting draws its games from one stream with a small seed.
constexpr std::uint64_t kFirstSeed = 1'000'000;

// 1 for a win and 0 for a loss, less the luck of each card seen.
double result_less_luck(const Network& network, int suits, int number, const Effort& effort) {
  Random random(kFirstSeed + number);
  PileGame game(suits, false, random);
  Player player(network);
  Luck luck_meter(network);
  double luck = 0;
  while (!game.table.is_won()) {
    const std::vector<Move> moves = player.plan(game.table, effort).moves;
    if (moves.empty()) break;
    for (const Move move : moves) {
      if (!move.is_deal()) game.table.shift(move);
    }
    if (!moves.back().is_deal() && game.table.turning_column() < 0) continue;
    luck += luck_meter.of_next(game);
    game.show_next();
    game.turn_uncovered_cards();
  }
  return game.table.is_won() - luck;
}

struct Mean {
  double count = 0, sum = 0, squares = 0;

  void add(double value) { ++count, sum += value, squares += value * value; }
  void print(const char* name) const {
    const double mean = sum / count,
                 error = std::sqrt((squares / count - mean * mean) / (count - 1));
    std::printf("%s: %.1f%%, 95%% interval %.1f to %.1f\n", name, 100 * mean,
                100 * (mean - 1.96 * error), 100 * (mean + 1.96 * error));
  }
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 6) {
    std::fputs("usage: trial OLD NEW SUITS GAMES BUDGET\n", stderr);
    return 2;
  }
  const std::unique_ptr<Network> old_weights = read_network(argv[1]),
                                 new_weights = read_network(argv[2]);
  const int suits = std::stoi(argv[3]), games = std::stoi(argv[4]), budget = std::stoi(argv[5]);
  const Effort effort{.budget = budget, .last_resort = 5 * budget, .thrift = 0.0002f};
  Mean before, after, gain;
  for (int number = 0; number < games; ++number) {
    const double old_result = result_less_luck(*old_weights, suits, number, effort);
    const double new_result = result_less_luck(*new_weights, suits, number, effort);
    before.add(old_result);
    after.add(new_result);
    gain.add(new_result - old_result);
  }
  before.print("old");
  after.print("new");
  gain.print("gain");
  return 0;
}
