// Names what a plan achieves, by comparing the table before it with the table at its end.
#pragma once

#include <span>

#include "table.hpp"

namespace spider::player {

// Face-up cards that lie on the next higher card of their own suit.
inline int suited_links(const Table& table) {
  int links = 0;
  for (const Column& column : table.columns) {
    for (int i = 1; i < column.size; ++i) links += column.up[i - 1] == column.up[i] + 1;
  }
  return links;
}

// One of the values of `Reason` in game/solver/player.py.
inline const char* reason_for(const Table& before, std::span<const Move> plan) {
  if (plan.empty()) return "stuck";
  if (plan[0].is_deal()) return "nothing_left";
  Table after = before;
  for (const Move move : plan) {
    if (!move.is_deal()) after.shift(move);
  }
  if (after.runs > before.runs) return "completes_run";
  if (after.gaps() > before.gaps()) return "frees_column";
  if (after.turning_column() >= 0) return "turns_card";
  if (suited_links(after) > suited_links(before)) return "joins_suit";
  if (!before.can_deal()) return "fills_gap";
  return "tidies";
}

}  // namespace spider::player
