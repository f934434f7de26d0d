#include "fewest.hpp"

#include <algorithm>
#include <bitset>
#include <unordered_map>

namespace spider {
namespace {

// A bit for each first move. There can't be more than one for each card and each other column.
using FirstMoves = std::bitset<kPackSize * kColumns>;

constexpr int kLongestLine = 30;

struct Reached {
  Position position;
  size_t from;
  Move by;
  FirstMoves firsts;  // those that begin a shortest way here
};

int gaps_in(const Position& position) {
  int gaps = 0;
  for (int index = 0; index < kColumns; ++index) gaps += position.column(index).empty();
  return gaps;
}

// The same for layouts whose columns have only changed places.
uint64_t layout_key(const Position& position) {
  uint64_t key = 0;
  for (int index = 0; index < kColumns; ++index) {
    uint64_t column = position.face_down(index) > 0;
    for (Card card : position.column(index).subspan(position.face_down(index)))
      column = (column + card + 1) * 0x9E3779B97F4A7C15;
    key += scramble(column);
  }
  return key;
}

bool turns_card(const Position& before, Move move, const Position& after) {
  return after.face_down(move.source) < before.face_down(move.source) ||
         after.face_down(move.target) < before.face_down(move.target);
}

bool meets(PuzzleGoal goal, const Position& start, const Position& now, bool turned) {
  if (goal == PuzzleGoal::kTurnCard) return turned;
  if (goal == PuzzleGoal::kFreeColumn) return gaps_in(now) > gaps_in(start);
  return goal == PuzzleGoal::kCompleteRun ? now.runs() > start.runs() : now.won();
}

Line line_through(const std::vector<Reached>& reached, size_t at, Move last) {
  Line line{last};
  for (; at; at = reached[at].from) line.push_back(reached[at].by);
  std::ranges::reverse(line);
  return line;
}

// A win needs every card but the kings on the next of its suit, and a move puts only one there.
int least_moves(PuzzleGoal goal, const Position& position) {
  int moves = 0;
  for (int index = 0; goal == PuzzleGoal::kWin && index < kColumns; ++index) {
    const auto column = position.column(index);
    for (size_t at = 0; at < column.size(); ++at)
      moves += rank_of(column[at]) != kKing && (at == 0 || column[at - 1] != column[at] + 1);
  }
  return moves;
}

// The line is empty if none is within `most_moves`.
std::optional<Fewest> search(const Position& start, PuzzleGoal goal, int most_moves,
                             size_t most_layouts) {
  std::vector<Reached> reached{{start, 0, {}, {}}};
  std::unordered_map<uint64_t, size_t> places{{layout_key(start), 0}}, first_moves;
  std::vector<Move> moves;
  FirstMoves working;
  Line line;
  int made = 1;
  for (size_t begin = 0, end = 1; begin < end; begin = end, end = reached.size(), ++made) {
    for (size_t at = begin; at < end; ++at) {
      const Reached here = reached[at];
      here.position.legal_moves(false, moves);
      for (const Move move : moves) {
        if (move.is_deal()) continue;
        Position next = here.position;
        next.play(move);
        const uint64_t key = layout_key(next);
        FirstMoves firsts = here.firsts;
        if (at == 0) firsts.set(first_moves.emplace(key, first_moves.size()).first->second);
        const bool turned = turns_card(here.position, move, next);
        if (meets(goal, start, next, turned)) {
          working |= firsts;
          if (line.empty()) line = line_through(reached, at, move);
        } else if (!turned && line.empty() && made + least_moves(goal, next) <= most_moves) {
          const auto [place, is_new] = places.emplace(key, reached.size());
          if (is_new) reached.push_back({next, at, move, {}});
          if (place->second >= end) reached[place->second].firsts |= firsts;
        }
      }
      if (reached.size() > most_layouts) return std::nullopt;
    }
    if (!line.empty()) return Fewest{line, int(first_moves.size()), int(working.count()), end};
  }
  return Fewest{};
}

}  // namespace

std::optional<Fewest> fewest_moves(const Position& start, PuzzleGoal goal, size_t most_layouts) {
  for (int index = 0; goal == PuzzleGoal::kWin && index < kColumns; ++index)
    if (start.face_down(index)) return std::nullopt;
  // A win has many empty columns, and only a tight limit keeps its search narrow.
  int most_moves = goal == PuzzleGoal::kWin ? least_moves(goal, start) : kLongestLine;
  for (; most_moves <= kLongestLine; ++most_moves) {
    const auto found = search(start, goal, most_moves, most_layouts);
    if (!found || !found->line.empty()) return found;
  }
  return std::nullopt;
}

}  // namespace spider
