// Drives every part of the player without Python, for the sanitizers to watch. Exits 1 on a fault.
#include <cstdio>

#include "../player/game.hpp"
#include "../player/input.hpp"
#include "self_play.hpp"

namespace {

using namespace spider;
using namespace spider::player;

constexpr Effort kEffort{.budget = 40,
                         .last_resort = 300,
                         .candidates = 3,
                         .follow_up = 3,
                         .rows = 3,
                         .rounds = 2,
                         .thrift = 0.001f,
                         .noise = 0.1f};

// The search adds up cached columns and fitting adds up features, and they must agree.
bool values_agree(const Network& network, const Table& table) {
  Layouts layouts(network);
  const Layout layout = layouts.start(table);
  const float searched = layouts.appraise(layout, layouts.outline(layout)).to_move;
  Embedding sum{};  // in floats, which would show if the search's whole numbers overflowed
  describe_table(table,
                 [&](Feature feature) { add_scaled(sum, network.embeddings.at(feature).value()); });
  const StageLayers& stage = network.stages[table.deals_left];
  return std::abs(searched - dot(stage.hidden(activated(sum)), stage.outputs[kToMove])) < 1e-3f;
}

void exercise_game(const Network& network, const Deal& deal, bool relaxed) {
  Player player(network);
  Dealer dealer(deal, relaxed);
  int played = 0;
  for (const Move move : play_game(player, dealer, kEffort).moves) {
    const Table& table = dealer.table();
    require(table.allows(move), "the player made an illegal move");
    require(values_agree(network, table), "the search and the fitting value a table differently");
    if (++played % 25 == 0) player.plans(table, kEffort);
    dealer.play(move);
  }
}

// No game gets here, but a caller can describe it: the whole pack in one column, in any order.
void exercise_tallest_column(const Network& network, const Deal& deal, int suits) {
  std::vector<PlainColumn> columns(kColumns);
  columns[0].second.assign(deal.begin(), deal.end());
  Player player(network);
  player.plans(checked_table(columns, 0, {}, suits, false), kEffort);
}

}  // namespace

int main(int argc, char** argv) try {
  require(argc == 4, "usage: exercise WEIGHTS SUITS GAMES");
  const std::unique_ptr<Network> network = read_network(argv[1]);
  const int suits = std::stoi(argv[2]), games = std::stoi(argv[3]);

  Random random(suits);
  MoveLearner move_learner(*network);
  SelfPlay self_play(*network, move_learner,
                     {.suits = suits, .budget = 10, .lambda = 0.5f, .consolation = 0.1f}, random);
  std::vector<Example> examples;
  for (int game = 0; game < games; ++game) {
    const Deal deal = shuffled_deal(suits, random);
    exercise_game(*network, deal, game % 2 == 1);
    exercise_tallest_column(*network, deal, suits);
    self_play.play(examples);
  }
  Learner learner(*network);
  for (const Example& example : examples) learner.learn(example, 0.001f);
  learner.publish(*network);
  std::printf("%d games\n", games);
} catch (const std::exception& fault) {
  std::fprintf(stderr, "%s\n", fault.what());
  return 1;
}
