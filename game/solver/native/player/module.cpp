// The Python module `game.solver._player`. Its types are described in _player.pyi.
#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "game.hpp"
#include "input.hpp"

namespace nb = nanobind;

namespace spider::player {
namespace {

using PlainView = std::tuple<std::vector<PlainColumn>, int, std::vector<int>>;
using PlainMove = std::tuple<int, int, int>;
using PlainEffort =
    std::tuple<int, int, int, int, int, int, float, float, float, std::uint64_t, float, int>;

std::vector<PlainMove> plain_moves(const std::vector<Move>& moves) {
  std::vector<PlainMove> plain;
  for (const Move move : moves) plain.emplace_back(move.source, move.target, move.count);
  return plain;
}

Move checked_move(const PlainMove& plain, const Table& table) {
  const auto [source, target, count] = plain;
  const Move move = shift(source, target, count);
  require(plain_moves({move})[0] == plain && table.allows(move),
          "That move is not legal in this position.");
  return move;
}

Effort effort_from(const PlainEffort& plain) {
  return std::apply([](auto... fields) { return Effort{fields...}; }, plain);
}

// Never changed once made, and each call has a Player of its own, so threads can share it.
class Model {
 public:
  Model(const nb::bytes& weights, int suits)
      : network_(decode_network({weights.c_str(), weights.size()})), suits_(suits) {}

  void check(const PlainView& view) const { table_from(view, false); }

  auto plan(const PlainView& view, bool relaxed, const PlainEffort& effort) const {
    const Plan plan = Player(*network_).plan(table_from(view, relaxed), effort_from(effort));
    return std::pair(plain_moves(plan.moves), plan.chance);
  }

  auto plans(const PlainView& view, bool relaxed, const PlainEffort& effort) const {
    std::vector<std::pair<std::vector<PlainMove>, float>> plain;
    for (const Plan& plan :
         Player(*network_).plans(table_from(view, relaxed), effort_from(effort))) {
      plain.emplace_back(plain_moves(plan.moves), plan.chance);
    }
    return plain;
  }

  float chance_at_new_card(const PlainView& view, bool relaxed, const std::vector<PlainMove>& line,
                           const PlainEffort& effort) const {
    Table table = table_from(view, relaxed);
    bool shows_card = false;
    for (const PlainMove& plain : line) {
      require(!shows_card, "A line ends at its first new card.");
      const Move move = checked_move(plain, table);
      if (!move.is_deal()) table.shift(move);
      shows_card = move.is_deal() || table.turning_column() >= 0;
    }
    require(shows_card, "That line shows no new card.");
    return Player(*network_).chance_at_new_card(table, effort_from(effort));
  }

  auto play(const std::vector<int>& deal, bool relaxed, const std::vector<PlainMove>& played,
            const PlainEffort& effort) const {
    Dealer dealer(checked_deal(deal, suits_), relaxed);
    for (const PlainMove& plain : played) dealer.play(checked_move(plain, dealer.table()));
    Player player(*network_);
    const Game game = play_game(player, dealer, effort_from(effort));
    return std::tuple(plain_moves(game.moves), game.progress, game.mean_chance);
  }

 private:
  Table table_from(const PlainView& view, bool relaxed) const {
    const auto& [columns, deals_left, run_suits] = view;
    return checked_table(columns, deals_left, run_suits, suits_, relaxed);
  }

  std::shared_ptr<const Network> network_;
  int suits_;
};

}  // namespace
}  // namespace spider::player

NB_MODULE(_player, module) {
  using spider::player::Model;
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  nb::class_<Model>(module, "Model")
      .def(nb::init<const nb::bytes&, int>())
      .def("check", &Model::check)
      .def("plan", &Model::plan, without_gil)
      .def("plans", &Model::plans, without_gil)
      .def("chance_at_new_card", &Model::chance_at_new_card, without_gil)
      .def("play", &Model::play, without_gil);
}
