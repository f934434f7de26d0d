// Describes a table to the network as a list of feature numbers. Any change here needs new weights.
//
// A *run* is a longest stretch of one suit in descending order, and a *stair* the same in any
// suits. The *head* of either is its highest card and the *tail* its lowest. No feature names a
// suit.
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
using RunSpan = Family<0, 3, 13, 13>;  // front / in the front stair / buried, length - 1, head
using RunHead = Family<RunSpan::kEnd, 4, 6, 13>;      // footing, runs on top, head
using StairTail = Family<RunHead::kEnd, 7, 13>;       // runs on top, tail
using StairHead = Family<StairTail::kEnd, 4, 6, 13>;  // stairs on top, face down, head
using Break =
    Family<StairHead::kEnd, 2, 25, 13>;  // buried, 12 + the step up to the card beneath, head
using FrontStair = Family<Break::kEnd, 4, 5, 13>;  // footing, runs - 1, head
using Demand = Family<FrontStair::kEnd, 3, 3, 2, 2,
                      13>;  // places for it, stairs it heads, one is loose, a join is near, rank
using Unseen = Family<Demand::kEnd, 9, 13>;                // copies unseen, rank
using Reach = Family<Unseen::kEnd, 3, 2, 2, 2, 2, 2, 13>;  // see describe_ranks
// The rest.
using Shape = Family<Reach::kEnd, 6, 9, 6>;     // a column's cards face down, runs, stairs
using Stage = Family<Shape::kEnd, 6, 5, 2>;     // deals left, gaps, turning
using FaceDown = Family<Stage::kEnd, 6, 23>;    // deals left, pairs of cards face down
using Progress = Family<FaceDown::kEnd, 6, 8>;  // deals left, runs completed
using SuitCover =
    Family<Progress::kEnd, 5, 14>;  // a suit's ranks not face up, its ranks in front stairs
using Joins =
    Family<SuitCover::kEnd, 3, 3, 6>;  // gaps, joins one move away, joins within the front stairs
using Mobility =
    Family<Joins::kEnd, 3, 4, 4>;  // gaps, loose heads with a place, stair heads with a place
using PlaceOdds =
    Family<Mobility::kEnd, 2, 3, 12>;             // turning, gaps, odds that a new card has a place
using JoinOdds = Family<PlaceOdds::kEnd, 2, 12>;  // turning, odds that it has one in its suit
using HostOdds = Family<JoinOdds::kEnd, 2, 12>;   // turning, odds that it takes a stair
using Rule = Family<HostOdds::kEnd, 2, 6>;        // relaxed, deals left
using Clearing = Family<Rule::kEnd, 3, 4, 4, 4, 3>;  // gaps; a column's cards face down, stairs -
                                                     // 1, stairs and inner runs with no place
using DeepJoins = Family<Clearing::kEnd, 3, 3,
                         7>;  // stairs on a head, stairs on the tail that it joins, such joins
using SuitLinks = Family<DeepJoins::kEnd, 2, 4, 13>;  // stock is left, a suit's ranks not face up,
                                                      // its ranks joined in suit
using SuitDepth = Family<SuitLinks::kEnd, 3, 7, 7>;   // gaps, a suit's ranks not in the top two
                                                      // stairs, not in the front stairs
using HeadOdds =
    Family<SuitDepth::kEnd, 2, 12>;  // stairs on them, odds that a new card takes a run in suit
using TailOdds = Family<HeadOdds::kEnd, 2, 12>;  // stairs on them, odds that it continues one
using Tidiness = Family<TailOdds::kEnd, 6, 24>;  // deals left, pairs of runs
}  // namespace feature

constexpr int kRankedFeatures = feature::Reach::kEnd;
constexpr int kFeatures = feature::Tidiness::kEnd;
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

template <class Emit>
Outline describe_column(const Column& column, Emit&& emit) {
  Outline outline{
      .gaps = column.is_gap(), .turning = column.is_turning(), .face_down = column.down};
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
    outline.joined |= cards & ~set_of(head);
    outline.heads[std::min(stairs, kDepths - 1)] |= set_of(head);
    outline.tails[std::min(stairs, kDepths - 1)] |= set_of(tail);
    if (stairs == 0) outline.stair_cards |= cards;
    if (stairs <= 1) outline.two_stair_cards |= cards;
    if (stairs == 0 && runs > 0) outline.inner_tails |= 1u << rank_of(tail);
    if (stairs == 1 && starts_stair) outline.second_tails = 1u << rank_of(tail);
    (footing == kOnParent ? outline.inner_heads : outline.every_stair_head) |= 1u << rank_of(head);
    starts_stair = footing != kOnParent;
    if (starts_stair) {
      emit(feature::StairHead::of(stairs, column.down, rank_of(head) - 1));
      if (footing == kOnBreak) {
        emit(feature::Break::of(stairs, 12 + rank_of(column.up[start - 1]) - rank_of(head),
                                rank_of(head) - 1));
      }
      if (stairs == 0) {
        emit(feature::FrontStair::of(footing, runs, rank_of(head) - 1));
        outline.stair_heads = 1u << rank_of(head);
        if (runs == 0) outline.loose_heads = outline.stair_heads;
      }
      if (stairs == 1) outline.second_heads = 1u << rank_of(head);
      ++stairs;
    }
    end = start;
  }
  emit(feature::Shape::of(column.down, runs, stairs));
  outline.runs = runs;
  outline.stairs = stairs;
  return outline;
}

// How hard it would be to move every face-up card off a column.
inline Feature clearing_of(const Outline& column, const Outline& all) {
  const RankSet placeless = ~(all.front_ranks >> 1);
  return feature::Clearing::of(all.gaps, column.face_down, column.stairs - 1,
                               std::popcount(column.every_stair_head & placeless),
                               std::popcount(column.inner_heads & placeless));
}

// For each rank, the stairs that need a place and the places for them, now and one stair down.
template <class Emit>
void describe_ranks(const Outline& all, const Odds& odds, Emit&& emit) {
  const RankSet near_joins = ranks_in(all.heads[0] & all.tails[0] >> 1);
  std::array<int, 16> demand, reach;  // filled whole, so that the loop becomes vector instructions
  for (int index = 0; index < 16; ++index) {
    const auto has = [index](RankSet ranks) { return int(ranks >> (index + 1) & 1); };
    const int place = has(all.front_ranks >> 1), head = has(all.stair_heads);
    demand[index] = feature::Demand::of(place + has(all.repeated_front_ranks >> 1),
                                        head + has(all.repeated_stair_heads), has(all.loose_heads),
                                        has(near_joins), index);
    reach[index] = feature::Reach::of((odds.copies_of_rank(index + 2) + 2) / 3, place,
                                      has(all.inner_tails >> 1), has(all.second_tails >> 1), head,
                                      has(all.second_heads), index);
  }
  for (int index = 0; index < kRanks; ++index) {
    emit(demand[index]);
    emit(reach[index]);
  }
}

template <class Emit>
void describe_suits(const Outline& all, int deals_left, Emit&& emit) {
  for (int suit = 0; suit < kSuits; ++suit) {
    const auto missing_from = [suit](CardSet cards) {
      return kRanks - std::popcount(ranks_in_suit(cards, suit));
    };
    if (missing_from(all.face_up) == kRanks) continue;
    emit(feature::SuitCover::of(missing_from(all.face_up), kRanks - missing_from(all.stair_cards)));
    emit(feature::SuitLinks::of(deals_left, missing_from(all.face_up),
                                kRanks - missing_from(all.joined)));
    emit(feature::SuitDepth::of(all.gaps, missing_from(all.two_stair_cards),
                                missing_from(all.stair_cards)));
  }
  for (int head = 0; head < kDepths; ++head) {
    for (int tail = head == 0; tail < kDepths; ++tail) {
      emit(feature::DeepJoins::of(head, tail,
                                  std::popcount(all.heads[head] & all.tails[tail] >> 1)));
    }
  }
}

template <class Emit>
void describe_columns_together(const Outline& all, const Odds& odds, int deals_left, int runs,
                               Emit&& emit) {
  emit(feature::Stage::of(deals_left, all.gaps, all.turning));
  emit(feature::FaceDown::of(deals_left, (all.face_down + 1) / 2));
  emit(feature::Progress::of(deals_left, runs));
  emit(feature::Tidiness::of(deals_left, all.runs / 2));
  describe_ranks(all, odds, emit);
  describe_suits(all, deals_left, emit);

  const RankSet placeable = all.front_ranks >> 1;
  emit(feature::Joins::of(all.gaps, std::popcount(all.front_run_heads & all.fronts >> 1),
                          std::popcount(all.heads[0] & all.tails[0] >> 1)));
  emit(feature::Mobility::of(all.gaps, std::popcount(all.loose_heads & placeable),
                             std::popcount(all.stair_heads & placeable)));
  emit(feature::PlaceOdds::of(all.turning, all.gaps, 14 * odds.of(in_every_suit(placeable))));
  emit(feature::JoinOdds::of(all.turning, 28 * odds.of(all.fronts >> 1)));
  emit(feature::HostOdds::of(all.turning, 14 * odds.of(in_every_suit(all.stair_heads << 1))));
  for (int depth = 0; depth < kDepths - 1; ++depth) {
    emit(feature::HeadOdds::of(depth, 20 * odds.of(all.heads[depth] << 1)));
    emit(feature::TailOdds::of(depth, 20 * odds.of(all.tails[depth] >> 1)));
  }
}

template <class Emit>
void describe_background(const Table& table, const Odds& odds, Emit&& emit) {
  for (int rank = 1; rank <= kKing; ++rank)
    emit(feature::Unseen::of(odds.copies_of_rank(rank), rank - 1));
  emit(feature::Rule::of(table.relaxed, table.deals_left));
}

// Every feature of a table at once. The search adds up the same parts, and caches the columns'.
template <class Emit>
void describe_table(const Table& table, Emit&& emit) {
  std::array<Outline, kColumns> columns;
  Outline all;
  for (int index = 0; index < kColumns; ++index)
    all.add(columns[index] = describe_column(table.columns[index], emit));
  for (const Outline& column : columns) {
    if (column.stairs > 0) emit(clearing_of(column, all));
  }
  const Odds odds(table);
  describe_columns_together(all, odds, table.deals_left, table.runs, emit);
  describe_background(table, odds, emit);
}

}  // namespace spider::player
