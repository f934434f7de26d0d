// A column as the beam search sees it: a front pile lying on a shorter column.
#pragma once

#include "../cards/card.hpp"

namespace spider {

using ColumnId = uint32_t;

struct Column {
  // What it is.
  ColumnId below = 0;  // the column that is left, and turned, when the front pile goes
  Card head = 0, front = 0;
  uint8_t length = 0;  // of the front pile; 0 for an empty column
  bool on_face_down = false;
  uint8_t place = 0;  // which of the ten it is, as far as the stock still tells them apart

  // What follows from that.
  uint8_t piles = 0, breaks = 0, face_down = 0;
  bool on_king = false;  // its floor card is one
  int pile_cost = 0;     // the sum over its piles
  int cost = 0;          // while play goes on
  int deal_cost = 0;     // if the next row is dealt on it
  uint32_t shape = 0;    // a hash of its place, breaks and face-down count alone
  uint64_t hash = 0;
  CardSet cards = 0;

  bool empty() const { return length == 0; }
};

}  // namespace spider
