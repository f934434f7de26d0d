// Drives every part of the player without Python, for the sanitizers to watch. Exits 1 on a fault.
#include <cstdio>
#include <fstream>
#include <sstream>

#include "../player/coach.hpp"
#include "self_play.hpp"
#include "../player/game.hpp"
#include "../player/input.hpp"
#include "../player/reason.hpp"

namespace {

using namespace spider;
using namespace spider::player;

constexpr Effort kEffort{.budget = 40, .last_resort = 300, .candidates = 2, .follow_up = 3, .rows = 3, .noise = 0.1f};

// The search adds up cached columns and fitting adds up features, and they must agree.
bool values_agree(const Network& network, const Table& table) {
  Layouts layouts(network);
  const float searched = layouts.appraise(layouts.start(table)).to_move;
  Terms terms;
  describe_table(table, [&](Feature feature) { terms.add(network.embeddings.at(feature)); });
  const StageLayers& stage = network.stages[table.deals_left];
  return std::abs(searched - dot(stage.hidden(activated(terms.sum())), stage.outputs[kToMove])) < 1e-3f;
}

void exercise_game(const Network& network, const Deal& deal, bool relaxed) {
  Player player(network);
  Dealer dealer(deal, relaxed);
  int played = 0;
  for (const Move move : play_game(player, deal, relaxed, kEffort).moves) {
    const Table& table = dealer.table();
    require(table.allows(move), "the player made an illegal move");
    require(values_agree(network, table), "the search and the fitting value a table differently");
    if (++played % 25 == 0) {
      reason_for(table, advise(player, table, kEffort));
      require(loss_from(player, table, move, kEffort) <= 1, "a move lost more than every chance");
    }
    dealer.play(move);
  }
}

// No game gets here, but a caller can describe it: the whole pack in one column, in any order.
void exercise_tallest_column(const Network& network, const Deal& deal, int suits) {
  std::vector<PlainColumn> columns(kColumns);
  columns[0].second.assign(deal.begin(), deal.end());
  Player player(network);
  advise(player, checked_table(columns, 0, {}, suits, false), kEffort);
}

}  // namespace

int main(int argc, char** argv) try {
  require(argc == 4, "usage: exercise WEIGHTS SUITS GAMES");
  std::ostringstream weights;
  weights << std::ifstream(argv[1], std::ios::binary).rdbuf();
  const std::unique_ptr<Network> network = decode_network(weights.str());
  const int suits = std::stoi(argv[2]), games = std::stoi(argv[3]);

  Random random(suits);
  SelfPlay self_play(*network, {.suits = suits, .budget = 10, .lambda = 0.5f, .consolation = 0.1f}, random);
  std::vector<Example> examples;
  for (int game = 0; game < games; ++game) {
    const Deal deal = shuffled_deal(suits, random);
    exercise_game(*network, deal, game % 2 == 1);
    exercise_tallest_column(*network, deal, suits);
    self_play.play(examples);
  }
  Learner(*network).learn(examples, 0.001f);
  std::printf("%d games\n", games);
} catch (const std::exception& fault) {
  std::fprintf(stderr, "%s\n", fault.what());
  return 1;
}
