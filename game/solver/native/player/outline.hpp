// A table summed up as sets of cards and ranks.
//
// A *run* is a longest stretch of one suit in descending order, and a *stair* the same in any
// suits. The *head* of either is its highest card and the *tail* its lowest.
#pragma once

#include <bit>

#include "table.hpp"

namespace spider::player {

using RankSet = std::uint32_t;

constexpr int kDepths = 3;  // in the front stair, in the one beneath, or deeper

constexpr RankSet ranks_in_suit(CardSet cards, int suit) { return (cards >> (16 * suit)) & 0xFFFF; }
constexpr CardSet in_every_suit(RankSet ranks) { return ranks * CardSet{0x0001000100010001}; }

// What the features of the whole table need to know of a column, or of several added up.
struct Outline {
  CardSet face_up = 0, fronts = 0, front_run_heads = 0;
  CardSet joined = 0;                             // cards on the next of their suit
  CardSet stair_cards = 0, two_stair_cards = 0;   // of the front stair, and of the top two
  std::array<CardSet, kDepths> heads{}, tails{};  // of runs
  RankSet front_ranks = 0, repeated_front_ranks = 0;
  RankSet stair_heads = 0, repeated_stair_heads = 0;  // of front stairs
  RankSet loose_heads = 0;                            // of front stairs that are a single run
  RankSet inner_tails = 0;                            // of the covered runs of front stairs
  RankSet second_heads = 0, second_tails = 0;         // of the stairs beneath
  int gaps = 0, turning = 0, face_down = 0, runs = 0;
  std::uint64_t stairs_hash = 0;  // no reshuffling of runs between stairs changes it
  // For one column only.
  int stairs = 0;
  RankSet every_stair_head = 0, inner_heads = 0;

  void add(const Outline& other) {
    face_up |= other.face_up;
    fronts |= other.fronts;
    front_run_heads |= other.front_run_heads;
    joined |= other.joined;
    stair_cards |= other.stair_cards;
    two_stair_cards |= other.two_stair_cards;
    for (int depth = 0; depth < kDepths; ++depth) {
      heads[depth] |= other.heads[depth];
      tails[depth] |= other.tails[depth];
    }
    repeated_front_ranks |= front_ranks & other.front_ranks;
    front_ranks |= other.front_ranks;
    repeated_stair_heads |= stair_heads & other.stair_heads;
    stair_heads |= other.stair_heads;
    loose_heads |= other.loose_heads;
    inner_tails |= other.inner_tails;
    second_heads |= other.second_heads;
    second_tails |= other.second_tails;
    gaps += other.gaps;
    turning += other.turning;
    face_down += other.face_down;
    runs += other.runs;
    stairs_hash += other.stairs_hash;
  }
};

// The chance that the next card seen is one of a given set.
class Odds {
 public:
  Odds() = default;

  explicit Odds(const Table& table) {
    int total = 0;
    for (int rank = 1; rank <= kKing; ++rank) {
      for (int suit = 0; suit < kSuits; ++suit) {
        const Card card = make_card(rank, suit);
        copies_[rank] += table.unseen[card];
        for (int bit = 0; bit < kCountBits; ++bit)
          count_bits_[bit] |= CardSet{(table.unseen[card] >> bit) & 1u} << card;
      }
      total += copies_[rank];
    }
    share_ = 1.0f / static_cast<float>(std::max(total, 1));
  }

  int copies_of_rank(int rank) const { return copies_[rank]; }

  float of(CardSet cards) const {
    int copies = 0;
    for (int bit = 0; bit < kCountBits; ++bit)
      copies += std::popcount(cards & count_bits_[bit]) << bit;
    return static_cast<float>(copies) * share_;
  }

 private:
  static constexpr int kCountBits = 4;
  std::array<CardSet, kCountBits> count_bits_{};
  std::array<int, 18> copies_{};
  float share_ = 0;
};

enum Footing { kOnParent, kOnBreak, kOnFaceDown, kOnFloor };

inline Footing footing_of(const Column& column, int index) {
  if (index == 0) return column.down > 0 ? kOnFaceDown : kOnFloor;
  return rank_of(column.up[index - 1]) == rank_of(column.up[index]) + 1 ? kOnParent : kOnBreak;
}

}  // namespace spider::player
