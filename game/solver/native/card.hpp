// Cards and moves as small values.
#pragma once

#include <cstdint>
#include <vector>

namespace spider {

constexpr int kColumns = 10;
constexpr int kPackSize = 104;
constexpr int kSuits = 4;
constexpr int kKing = 13;
constexpr int kRunLength = 13;
constexpr int kRunsToWin = 8;
constexpr int kStockRows = 5;

// suit * 16 + rank, so `card + 1` is the card that continues a run beneath it. 0 is no card.
using Card = uint8_t;

constexpr int rank_of(Card card) { return card & 15; }
constexpr int suit_of(Card card) { return card >> 4; }
constexpr Card make_card(int rank, int suit) { return Card(suit * 16 + rank); }

// A set of cards, one bit each. Shifting it left by one gives the cards one rank higher.
using CardSet = uint64_t;

constexpr CardSet set_of(Card card) { return CardSet{1} << card; }

// Folds the suits together: bit `rank` is set if any card has that rank.
constexpr CardSet ranks_in(CardSet cards) {
  cards |= cards >> 32;
  return (cards | cards >> 16) & 0xFFFF;
}

struct Move {
  uint8_t source = 0, target = 0, count = 0;

  constexpr bool is_deal() const { return count == 0; }
  bool operator==(const Move&) const = default;
};

constexpr Move kDeal{};
constexpr Move shift(int source, int target, int count) {
  return {uint8_t(source), uint8_t(target), uint8_t(count)};
}

using Line = std::vector<Move>;

// Spreads the bits of a number, for hashing.
constexpr uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9;
  return bits ^ bits >> 32;
}

}  // namespace spider
