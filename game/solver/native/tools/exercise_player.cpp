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
                         .full_stakes = 1,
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

Table after(Table table, std::span<const Move> moves) {
  for (const Move move : moves) {
    require(table.turning_column() < 0 && table.allows(move), "a route has an illegal move");
    if (!move.is_deal()) table.shift(move);
  }
  return table;
}

// Unless a new card or a completed run stops it, each takes the cards that it names, and no others.
void check_manoeuvres(const Network& network, const Table& table) {
  Layouts layouts(network);
  const Layout layout = layouts.start(table);
  const Outline all = layouts.outline(layout);
  std::vector<Manoeuvre> listed;
  Manoeuvres(layouts, layout, all).list([&](Manoeuvre each, int) { listed.push_back(each); });
  for (const Manoeuvre manoeuvre : listed) {
    Line made;
    Mover(layouts, layout, made).after(manoeuvre);
    const Table end = after(table, made);
    if (end.runs > table.runs || end.turning_column() >= 0) continue;
    const auto [source, target, count] = manoeuvre.move;
    for (int index = 0; index < kColumns; ++index) {
      const int gained = ((index == target) - (index == source)) * (count - manoeuvre.returned);
      require(end.columns[index].size == table.columns[index].size + gained,
              "a manoeuvre left cards on the way");
    }
    const Column &from = table.columns[source], &to = end.columns[target];
    require(std::ranges::equal(std::span(from.up).first(from.size).last(count),
                               std::span(to.up).first(to.size).last(count)),
            "a manoeuvre carried other cards");
  }
}

// Returns the moves saved by leaving out detours.
int check_routes(const Network& network, const Table& table) {
  Search search(network);
  Layouts layouts(network);
  int saved = 0;
  for (const Ending& ending : search.run(table, kEffort.budget, 0)) {
    const Line route = search.route_to(ending);
    require(layouts.start(after(table, route)).hash == search.hash_at(ending),
            "a route leads somewhere else");
    saved += ending.moves + (ending.kind == Ending::kDeal) - static_cast<int>(route.size());
  }
  return saved;
}

// Returns the moves saved, likewise.
int exercise_game(const Network& network, const Deal& deal, bool relaxed) {
  Player player(network);
  Dealer dealer(deal, relaxed);
  int played = 0, saved = 0;
  for (const Move move : play_game(player, dealer, kEffort).moves) {
    const Table& table = dealer.table();
    require(table.allows(move), "the player made an illegal move");
    require(values_agree(network, table), "the search and the fitting value a table differently");
    check_manoeuvres(network, table);
    if (++played % 5 == 0) saved += check_routes(network, table);
    if (played % 25 == 0) player.plans(table, kEffort);
    dealer.play(move);
  }
  return saved;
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
  SelfPlay self_play(
      *network, move_learner,
      {.suits = suits, .budget = 10, .lambda = 0.5f, .consolation = 0.1f, .handicapped = 50},
      random);
  std::vector<Example> examples;
  int saved = 0;
  for (int game = 0; game < games; ++game) {
    const Deal deal = shuffled_deal(suits, random);
    saved += exercise_game(*network, deal, game % 2 == 1);
    exercise_tallest_column(*network, deal, suits);
    self_play.play(examples);
  }
  require(saved > 0, "no detour was ever left out");
  Learner learner(*network);
  for (const Example& example : examples) learner.learn(example, 0.001f);
  learner.publish(*network);
  std::printf("%d games\n", games);
} catch (const std::exception& fault) {
  std::fprintf(stderr, "%s\n", fault.what());
  return 1;
}
