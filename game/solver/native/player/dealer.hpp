// Runs a game. Only the dealer knows the hidden cards, and the player is shown nothing but its
// table.
#pragma once

#include "table.hpp"

namespace spider::player {

// From 0 to 1, half for the cards turned and half for the runs completed.
inline float progress_of(const Table& table) {
  return (1 - static_cast<float>(table.face_down()) / kDealtFaceDown +
          static_cast<float>(table.runs) / kRunsToWin) /
         2;
}

class Dealer {
 public:
  Dealer(const Deal& deal, bool relaxed) : deal_(deal) {
    table_.relaxed = relaxed;
    for (const Card card : deal) ++table_.unseen[card];
    for (int i = 0; i < kDealtCards; ++i) ++table_.columns[i % kColumns].down;
    turn_uncovered_cards();
  }

  const Table& table() const { return table_; }

  void play(Move move) {
    if (move.is_deal()) {
      table_.deal(&deal_[kPackSize - kColumns * table_.deals_left]);
    } else {
      table_.shift(move);
    }
    turn_uncovered_cards();
  }

 private:
  void turn_uncovered_cards() {
    for (int index = 0; index < kColumns; ++index) {
      const Column& column = table_.columns[index];
      if (column.is_turning()) table_.turn(index, deal_[index + kColumns * (column.down - 1)]);
    }
  }

  Deal deal_;
  Table table_;
};

}  // namespace spider::player
