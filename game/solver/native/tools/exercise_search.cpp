// Drives every part of the search, for a build with sanitizers to watch. Exits 1 on a wrong answer.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "../cards/random.hpp"
#include "../search/fewest.hpp"
#include "../search/proof.hpp"
#include "../search/solve.hpp"

namespace spider {
namespace {

struct Counts {
  int won = 0, lost = 0, unknown = 0, refused = 0;
};

void expect(bool holds, const char* fault) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", fault);
  std::exit(1);
}

// Also holds the proof to the line: it must never call a position on it lost.
void replay(Position position, const Line& line, bool relaxed) {
  std::vector<Move> legal;
  for (size_t index = 0; index < line.size(); ++index) {
    if (index % 16 == 0) {
      Budget budget(std::nullopt, std::nullopt);
      expect(Proof(position, relaxed).advance(100, budget) != Proof::State::kLost,
             "a winnable position was proved lost");
    }
    position.legal_moves(relaxed, legal);
    expect(std::ranges::count(legal, line[index]) == 1, "a line has an illegal move");
    position.play(line[index]);
  }
  expect(position.won(), "a line does not win");
}

void search(const Position& position, bool relaxed, bool shorten, uint64_t nodes, Counts& counts) {
  Budget budget(nodes, std::nullopt);
  const Result result = solve(position, relaxed, shorten, budget);
  expect(budget.spent() <= nodes, "a search overspent");
  if (result.verdict == Verdict::kWinnable) replay(position, result.line, relaxed);
  counts.won += result.verdict == Verdict::kWinnable;
  counts.lost += result.verdict == Verdict::kLost;
  counts.unknown += result.verdict == Verdict::kUnknown;
}

Position after_random_moves(Position position, bool relaxed, size_t count, Random& random) {
  std::vector<Move> legal;
  for (; count; --count) {
    position.legal_moves(relaxed, legal);
    if (!legal.empty()) position.play(legal[random.below(legal.size())]);
  }
  return position;
}

// Some damage leaves a position that is valid, though no game could reach it.
void damage(Layout& layout, Random& random) {
  auto& down = layout.down[random.below(kColumns)];
  auto& up = layout.up[random.below(kColumns)];
  switch (random.below(7)) {
    case 0: up.back() = int(random.below(600)) - 300; break;
    case 1: up.resize(random.below(300), up.back()); break;
    case 2: down.push_back(std::exchange(up, {}).back()); break;
    case 3: layout.runs = int(random.below(300)) - 150; break;
    case 4: layout.stock.resize(random.below(70), up.back()); break;
    case 5: layout.up.resize(random.below(kColumns)); break;
    default:
      up.insert(up.end(), layout.stock.begin(), layout.stock.end());
      layout.stock.clear();
      for (auto& hidden : layout.down) {
        up.insert(up.end(), hidden.begin(), hidden.end());
        hidden.clear();
      }
  }
}

void check_that_loops_are_cut(Random& random) {
  const Position start(opening_of(shuffled_deal(1, random)));
  Budget budget(100'000, std::nullopt);
  const Line direct = solve(start, false, false, budget).line;

  // Before each move, make every detour that can be taken straight back.
  Line wandering;
  Position position = start;
  std::vector<Move> detours, returns;
  for (Move move : direct) {
    position.legal_moves(false, detours);
    for (Move detour : detours) {
      Position there = position;
      there.play(detour);
      there.legal_moves(false, returns);
      const Move back = shift(detour.target, detour.source, detour.count);
      if (!std::ranges::count(returns, back)) continue;
      there.play(back);
      if (there == position) wandering.insert(wandering.end(), {detour, back});
    }
    wandering.push_back(move);
    position.play(move);
  }
  const Line cut = without_loops(start, wandering);
  expect(wandering.size() > direct.size() && cut.size() <= direct.size(), "a loop was left in");
  replay(start, cut, false);
}

void check_that_puzzles_are_no_longer_than_a_win(Random& random) {
  Position position(opening_of(shuffled_deal(1, random)));
  Budget budget(100'000, std::nullopt);
  const Line line = solve(position, false, false, budget).line;
  for (size_t at = 0; at < line.size(); position.play(line[at++])) {
    using enum PuzzleGoal;
    for (PuzzleGoal goal : {kTurnCard, kFreeColumn, kCompleteRun, kWin}) {
      const auto found = fewest_moves(position, goal, 100);
      if (goal == PuzzleGoal::kWin && found)
        expect(found->line.size() <= line.size() - at, "a shorter win was missed");
    }
  }
}

Counts exercise() {
  Counts counts;
  Random random(1);
  check_that_loops_are_cut(random);
  for (int round = 0; round < 60; ++round) {
    const int suits = 1 << round % 3;
    const bool relaxed = round % 2, shorten = round % 5 == 0;
    const Position opening(opening_of(shuffled_deal(suits, random)));
    const Position later = after_random_moves(opening, relaxed, random.below(50), random);
    search(later, relaxed, shorten, round % 7 ? 20'000 : random.below(500), counts);

    Layout layout = opening.layout();
    damage(layout, random);
    try {
      search(Position(layout), relaxed, shorten, 2000, counts);
    } catch (const std::invalid_argument&) {
      ++counts.refused;
    }
  }
  check_that_puzzles_are_no_longer_than_a_win(random);
  return counts;
}

}  // namespace
}  // namespace spider

int main() {
  const auto [won, lost, unknown, refused] = spider::exercise();
  std::printf(R"({"won": %d, "lost": %d, "unknown": %d, "refused": %d})", won, lost, unknown,
              refused);
}
