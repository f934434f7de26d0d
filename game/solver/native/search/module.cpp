// The Python module `game.solver._search`. Its types are described in _search.pyi.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <stdexcept>

#include "fewest.hpp"
#include "solve.hpp"

namespace nb = nanobind;

namespace spider {
namespace {

using Cards = std::vector<int>;
using PlainPosition = std::tuple<std::vector<Cards>, std::vector<Cards>, Cards, int>;
using PlainMove = std::tuple<uint8_t, uint8_t, uint8_t>;

Position checked(const PlainPosition& plain) {
  const auto& [down, up, stock, runs] = plain;
  return Position(Layout{down, up, stock, runs});
}

std::vector<PlainMove> plain_moves(const std::vector<Move>& moves) {
  std::vector<PlainMove> plain;
  for (Move move : moves) plain.emplace_back(move.source, move.target, move.count);
  return plain;
}

const char* name_of(Verdict verdict) {
  if (verdict == Verdict::kWinnable) return "winnable";
  return verdict == Verdict::kLost ? "lost" : "unknown";
}

auto search(const PlainPosition& plain, bool relaxed, bool shorten, std::optional<uint64_t> nodes,
            std::optional<double> seconds) {
  Budget budget(nodes, seconds);
  const Result result = solve(checked(plain), relaxed, shorten, budget);
  return std::tuple(name_of(result.verdict), plain_moves(result.line), budget.spent());
}

std::optional<std::tuple<std::vector<PlainMove>, int, int, size_t>> fewest(
    const PlainPosition& plain, int goal, size_t most_layouts) {
  const auto found = fewest_moves(checked(plain), PuzzleGoal(goal), most_layouts);
  if (!found) return std::nullopt;
  const auto& [line, first_moves, working_first_moves, layouts] = *found;
  return std::tuple(plain_moves(line), first_moves, working_first_moves, layouts);
}

std::vector<PlainMove> legal_moves(const PlainPosition& plain, bool relaxed) {
  std::vector<Move> moves;
  checked(plain).legal_moves(relaxed, moves);
  return plain_moves(moves);
}

PlainPosition play(const PlainPosition& plain, const PlainMove& move, bool relaxed) {
  if (!std::ranges::count(legal_moves(plain, relaxed), move))
    throw std::invalid_argument("That move is not legal in this position.");
  Position position = checked(plain);
  position.play(std::apply(shift, move));
  const auto [down, up, stock, runs] = position.layout();
  return {down, up, stock, runs};
}

}  // namespace
}  // namespace spider

NB_MODULE(_search, module) {
  module.def("search", spider::search, nb::call_guard<nb::gil_scoped_release>());
  module.def("fewest", spider::fewest, nb::call_guard<nb::gil_scoped_release>());
  module.def("legal_moves", spider::legal_moves);
  module.def("play", spider::play);
}
