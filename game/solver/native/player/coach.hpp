// Advice for a person: a plan that holds when they ask again after each move, and a verdict on a move.
#pragma once

#include <optional>

#include "player.hpp"

namespace spider::player {

// The moves that come of planning afresh after every one, unless they go round in a circle or run dry.
inline std::optional<std::vector<Move>> follow_own_advice(Player& player, Table table, const Effort& effort) {
  constexpr std::size_t kLongest = 100;
  const int runs_at_first = table.runs;
  std::vector<Move> moves;
  std::vector<Table> visited;
  while (moves.size() < kLongest && std::ranges::none_of(visited, [&](const Table& earlier) { return earlier.columns == table.columns; })) {
    const Plan plan = player.plan(table, effort);
    if (plan.moves.empty()) return table.runs > runs_at_first ? std::optional(moves) : std::nullopt;
    visited.push_back(table);
    moves.push_back(plan.moves[0]);
    if (moves.back().is_deal()) return moves;
    table.shift(moves.back());
    if (table.turning_column() >= 0 || table.is_won()) return moves;
    if (table.runs > runs_at_first && table.deals_left == 0) return moves;
  }
  return std::nullopt;
}

// Searches from neighbouring tables see different things, and may each point to the other. So this takes
// the first of a fixed series of efforts whose advice comes to an end. One move on, that effort's advice
// still ends, and sooner, so only it or an earlier one can be taken there: asking again can't loop.
inline std::vector<Move> advise(Player& player, const Table& table, Effort effort) {
  constexpr int kAttempts = 8;
  const Plan first = player.plan(table, effort);
  if (first.moves.empty()) return {};
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (const auto moves = follow_own_advice(player, table, effort)) return *moves;
    effort.candidates = 1;
    effort.budget = std::max(effort.budget / 2, 1);
  }
  return first.moves;
}

// How much lower the chance of winning looks after `move` than after the best plan's first move.
inline float loss_from(Player& player, const Table& table, Move move, const Effort& effort) {
  const auto chance_after = [&](Move first) {
    Table next = table;
    if (!first.is_deal()) next.shift(first);
    const bool shows_card = first.is_deal() || next.turning_column() >= 0;
    return shows_card ? player.chance_at_new_card(next, effort) : player.plan(next, effort).chance;
  };
  const Plan best = player.plan(table, effort);
  if (best.moves.empty() || best.moves[0] == move) return 0;
  return std::max(0.0f, chance_after(best.moves[0]) - chance_after(move));
}

}  // namespace spider::player
