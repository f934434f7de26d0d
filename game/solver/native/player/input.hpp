// Makes tables and deals from plain numbers, refusing any that no game could hold.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "dealer.hpp"

namespace spider::player {

using PlainColumn = std::pair<int, std::vector<int>>;  // the count face down, and the cards face up

inline void require(bool holds, const char* complaint) {
  if (!holds) throw std::invalid_argument(complaint);
}

// The cards of a game that have not been accounted for yet.
class Pack {
 public:
  explicit Pack(int suits) {
    require(suits == 1 || suits == 2 || suits == 4, "Spider is played with 1, 2 or 4 suits.");
    for (const Card card : pack_of(suits)) ++copies_[card];
  }

  Card take(int code) {
    require(code >= 0 && code < kCardCodes && copies_[code] > 0,
            "A card appears more often than the pack holds it.");
    --copies_[code];
    return static_cast<Card>(code);
  }

  const auto& copies() const { return copies_; }

 private:
  std::array<std::uint8_t, kCardCodes> copies_{};
};

inline Deal checked_deal(const std::vector<int>& cards, int suits) {
  require(cards.size() == kPackSize, "A deal has 104 cards.");
  Pack pack(suits);
  Deal deal;
  std::ranges::transform(cards, deal.begin(), [&](int code) { return pack.take(code); });
  return deal;
}

inline Table checked_table(const std::vector<PlainColumn>& columns, int deals_left,
                           const std::vector<int>& run_suits, int suits, bool relaxed) {
  require(columns.size() == kColumns, "A table has ten columns.");
  require(deals_left >= 0 && deals_left <= kStockRows, "A game has from 0 to 5 deals left.");
  Pack pack(suits);
  Table table{.deals_left = deals_left, .relaxed = relaxed};
  for (const int suit : run_suits) {
    require(suit >= 0 && suit < suits, "A completed run is of a suit that the pack lacks.");
    for (int rank = 1; rank <= kKing; ++rank) pack.take(make_card(rank, suit));
    ++table.runs;
  }
  for (int index = 0; index < kColumns; ++index) {
    const auto& [down, up] = columns[index];
    require(down >= 0 && down <= kMostFaceDown, "A column has from 0 to 5 cards face down.");
    require(down == 0 || !up.empty(), "A column's front card must be face up.");
    Column& column = table.columns[index];
    column.down = static_cast<std::uint8_t>(down);
    for (const int code : up) {
      column.push(pack.take(code));
      require(column.front_run() < kRanks, "A run from king to ace can't stay on the table.");
    }
  }
  table.unseen = pack.copies();
  require(std::ssize(table.unseen_cards()) == table.face_down() + kColumns * deals_left,
          "The table, the stock and the completed runs must come to 104 cards.");
  return table;
}

}  // namespace spider::player
