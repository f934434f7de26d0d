// Describes a table to the network as a list of feature numbers. Any change here needs new weights.
//
// A *run* is a longest stretch of one suit in descending order, and a *stair* the same in any suits.
// The *head* of either is its highest card and the *tail* its lowest. No feature names a suit.
#pragma once

#include <bit>

#include "table.hpp"

namespace spider::player {

using Feature = std::uint16_t;
using RankSet = std::uint32_t;

// A block of features with one member for each combination of its arguments. An argument
// past its size counts as the last value, so a size of 3 means "none, one, or more".
template <int First, int... Sizes>
struct Family {
  static constexpr int kEnd = First + (Sizes * ...);

  template <class... Values>
  static Feature of(Values... values) {
    int offset = 0;
    ((offset = offset * Sizes + std::min(static_cast<int>(values), Sizes - 1)), ...);
    return static_cast<Feature>(First + offset);
  }
};

namespace feature {
// Those that end in a rank come first, since fitting pools what the thirteen ranks learn.
using RunSpan = Family<0, 3, 13, 13>;                 // front / in the front stair / buried, length - 1, head
using RunHead = Family<RunSpan::kEnd, 4, 6, 13>;      // footing, runs on top, head
using StairTail = Family<RunHead::kEnd, 7, 13>;       // runs on top, tail
using StairHead = Family<StairTail::kEnd, 4, 6, 13>;  // stairs on top, face down, head
using Break = Family<StairHead::kEnd, 2, 25, 13>;     // buried, 12 + the step up to the card beneath, head
using FrontStair = Family<Break::kEnd, 4, 5, 13>;     // footing, runs - 1, head
using Demand = Family<FrontStair::kEnd, 3, 3, 2, 2, 13>;// places for it, stairs it heads, one is loose, a join is near, rank
using Unseen = Family<Demand::kEnd, 9, 13>;           // copies unseen, rank
// The rest.
using Shape = Family<Unseen::kEnd, 6, 9, 6>;          // a column's cards face down, runs, stairs
using Stage = Family<Shape::kEnd, 6, 5, 2>;           // deals left, gaps, turning
using FaceDown = Family<Stage::kEnd, 6, 23>;          // deals left, pairs of cards face down
using Progress = Family<FaceDown::kEnd, 6, 8>;        // deals left, runs completed
using SuitCover = Family<Progress::kEnd, 5, 14>;      // a suit's ranks not face up, its ranks in front stairs
using Joins = Family<SuitCover::kEnd, 3, 3, 6>;       // gaps, joins one move away, joins within the front stairs
using Mobility = Family<Joins::kEnd, 3, 4, 4>;        // gaps, loose heads with a place, stair heads with a place
using PlaceOdds = Family<Mobility::kEnd, 2, 3, 12>;   // turning, gaps, odds that a new card has a place
using JoinOdds = Family<PlaceOdds::kEnd, 2, 12>;      // turning, odds that it has one in its suit
using HostOdds = Family<JoinOdds::kEnd, 2, 12>;       // turning, odds that it takes a stair
using Rule = Family<HostOdds::kEnd, 2, 6>;            // relaxed, deals left
}  // namespace feature

constexpr int kRankedFeatures = feature::Unseen::kEnd;
constexpr int kFeatures = feature::Rule::kEnd;

constexpr RankSet ranks_in_suit(CardSet cards, int suit) { return (cards >> (16 * suit)) & 0xFFFF; }
constexpr CardSet in_every_suit(RankSet ranks) { return ranks * CardSet{0x0001000100010001}; }

// What the features of the whole table need to know of a column, or of several added up.
struct Outline {
  CardSet face_up = 0, fronts = 0;
  CardSet front_run_heads = 0;
  CardSet stair_cards = 0, stair_run_heads = 0, stair_run_tails = 0;  // of the front stair
  RankSet front_ranks = 0, repeated_front_ranks = 0;
  RankSet stair_heads = 0, repeated_stair_heads = 0;
  RankSet loose_heads = 0;  // of front stairs that are a single run
  int gaps = 0, turning = 0, face_down = 0, runs = 0;

  void add(const Outline& other) {
    face_up |= other.face_up;
    fronts |= other.fronts;
    front_run_heads |= other.front_run_heads;
    stair_cards |= other.stair_cards;
    stair_run_heads |= other.stair_run_heads;
    stair_run_tails |= other.stair_run_tails;
    repeated_front_ranks |= front_ranks & other.front_ranks;
    front_ranks |= other.front_ranks;
    repeated_stair_heads |= stair_heads & other.stair_heads;
    stair_heads |= other.stair_heads;
    loose_heads |= other.loose_heads;
    gaps += other.gaps;
    turning += other.turning;
    face_down += other.face_down;
    runs += other.runs;
  }
};

// The chance that the next card seen is one of a given set.
class Odds {
 public:
  Odds() = default;

  explicit Odds(const Table& table) {
    int total = 0;
    for (int card = 0; card < kCardCodes; ++card) {
      total += table.unseen[card];
      for (int bit = 0; bit < kCountBits; ++bit) count_bits_[bit] |= CardSet{(table.unseen[card] >> bit) & 1u} << card;
    }
    share_ = 1.0f / static_cast<float>(std::max(total, 1));
  }

  float of(CardSet cards) const {
    int copies = 0;
    for (int bit = 0; bit < kCountBits; ++bit) copies += std::popcount(cards & count_bits_[bit]) << bit;
    return static_cast<float>(copies) * share_;
  }

 private:
  static constexpr int kCountBits = 4;
  std::array<CardSet, kCountBits> count_bits_{};
  float share_ = 0;
};

enum Footing { kOnParent, kOnBreak, kOnFaceDown, kOnFloor };

inline Footing footing_of(const Column& column, int index) {
  if (index == 0) return column.down > 0 ? kOnFaceDown : kOnFloor;
  return rank_of(column.up[index - 1]) == rank_of(column.up[index]) + 1 ? kOnParent : kOnBreak;
}

template <class Emit>
Outline describe_column(const Column& column, Emit&& emit) {
  Outline outline{.gaps = column.is_gap(), .turning = column.is_turning(), .face_down = column.down};
  int runs = 0, stairs = 0;
  bool starts_stair = true;
  for (int end = column.size; end > 0; ++runs) {
    const int start = end - column.run_before(end);
    const Card head = column.up[start], tail = column.up[end - 1];
    const CardSet cards = 2 * set_of(head) - set_of(tail);
    const Footing footing = footing_of(column, start);
    outline.face_up |= cards;
    emit(feature::RunSpan::of((runs > 0) + (stairs > 0), head - tail, rank_of(head) - 1));
    emit(feature::RunHead::of(footing, runs, rank_of(head) - 1));
    if (starts_stair) emit(feature::StairTail::of(runs, rank_of(tail) - 1));
    if (runs == 0) {
      outline.fronts = set_of(tail);
      outline.front_ranks = 1u << rank_of(tail);
      outline.front_run_heads = set_of(head);
    }
    if (stairs == 0) {
      outline.stair_cards |= cards;
      outline.stair_run_heads |= set_of(head);
      outline.stair_run_tails |= set_of(tail);
    }
    starts_stair = footing != kOnParent;
    if (starts_stair) {
      emit(feature::StairHead::of(stairs, column.down, rank_of(head) - 1));
      if (footing == kOnBreak) {
        emit(feature::Break::of(stairs, 12 + rank_of(column.up[start - 1]) - rank_of(head), rank_of(head) - 1));
      }
      if (stairs == 0) {
        emit(feature::FrontStair::of(footing, runs, rank_of(head) - 1));
        outline.stair_heads = 1u << rank_of(head);
        if (runs == 0) outline.loose_heads = outline.stair_heads;
      }
      ++stairs;
    }
    end = start;
  }
  emit(feature::Shape::of(column.down, runs, stairs));
  outline.runs = runs;
  return outline;
}

template <class Emit>
void describe_columns_together(const Outline& all, const Odds& odds, int deals_left, int runs, Emit&& emit) {
  emit(feature::Stage::of(deals_left, all.gaps, all.turning));
  emit(feature::FaceDown::of(deals_left, (all.face_down + 1) / 2));
  emit(feature::Progress::of(deals_left, runs));

  const RankSet placeable = all.front_ranks >> 1, twice_placeable = all.repeated_front_ranks >> 1;
  const CardSet near_joins = all.stair_run_heads & (all.stair_run_tails >> 1);
  const RankSet near_join_ranks = ranks_in(near_joins);
  for (int rank = 1; rank <= kKing; ++rank) {
    const auto has = [rank](RankSet ranks) { return (ranks >> rank) & 1; };
    emit(feature::Demand::of(has(placeable) + has(twice_placeable),
                             has(all.stair_heads) + has(all.repeated_stair_heads), has(all.loose_heads),
                             has(near_join_ranks), rank - 1));
  }
  for (int suit = 0; suit < kSuits; ++suit) {
    const int showing = std::popcount(ranks_in_suit(all.face_up, suit));
    if (showing > 0) emit(feature::SuitCover::of(kRanks - showing, std::popcount(ranks_in_suit(all.stair_cards, suit))));
  }
  emit(feature::Joins::of(all.gaps, std::popcount(all.front_run_heads & (all.fronts >> 1)), std::popcount(near_joins)));
  emit(feature::Mobility::of(all.gaps, std::popcount(all.loose_heads & placeable),
                             std::popcount(all.stair_heads & placeable)));
  emit(feature::PlaceOdds::of(all.turning, all.gaps, 14 * odds.of(in_every_suit(placeable))));
  emit(feature::JoinOdds::of(all.turning, 28 * odds.of(all.fronts >> 1)));
  emit(feature::HostOdds::of(all.turning, 14 * odds.of(in_every_suit(all.stair_heads << 1))));
}

template <class Emit>
void describe_background(const Table& table, Emit&& emit) {
  for (int rank = 1; rank <= kKing; ++rank) {
    int copies = 0;
    for (int suit = 0; suit < kSuits; ++suit) copies += table.unseen[make_card(rank, suit)];
    emit(feature::Unseen::of(copies, rank - 1));
  }
  emit(feature::Rule::of(table.relaxed, table.deals_left));
}

// Every feature of a table at once. The search adds up the same three parts, and caches the columns'.
template <class Emit>
void describe_table(const Table& table, Emit&& emit) {
  Outline all;
  for (const Column& column : table.columns) all.add(describe_column(column, emit));
  describe_columns_together(all, Odds(table), table.deals_left, table.runs, emit);
  describe_background(table, emit);
}

}  // namespace spider::player
