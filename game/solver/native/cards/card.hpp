// Cards and moves as small values, for the solver and the computer player alike.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace spider {

constexpr int kColumns = 10;
constexpr int kPackSize = 104;
constexpr int kSuits = 4;
constexpr int kKing = 13;
constexpr int kRanks = 13;
constexpr int kRunsToWin = 8;
constexpr int kStockRows = 5;
constexpr int kDealtCards = 54, kDealtFaceDown = 44;

// suit * 16 + rank, from ace 1 to king 13, so a run goes on from `card + 1` to `card`. 0 is no
// card.
using Card = uint8_t;
constexpr int kCardCodes = 64;

constexpr int rank_of(Card card) { return card & 15; }
constexpr int suit_of(Card card) { return card >> 4; }
constexpr Card make_card(int rank, int suit) { return Card(suit * 16 + rank); }

using Deal = std::array<Card, kPackSize>;  // in dealing order

constexpr Deal pack_of(int suits) {
  Deal pack;
  for (int i = 0; i < kPackSize; ++i) pack[i] = make_card(i % kRanks + 1, i / kRanks % suits);
  return pack;
}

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
