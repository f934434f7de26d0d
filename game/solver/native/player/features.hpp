// Describes a table to the network as a list of feature numbers. Any change here needs new weights.
#pragma once

#include "feature_families.hpp"
#include "outline.hpp"
#include "vector.hpp"

namespace spider::player {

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
  outline.stairs_hash = scramble(outline.every_stair_head << 12 | stairs << 4 | column.down);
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
SPIDER_INLINE void describe_ranks(const Outline& all, const Odds& odds, Emit&& emit) {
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
SPIDER_INLINE void describe_suits(const Outline& all, int deals_left, Emit&& emit) {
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
SPIDER_INLINE void describe_columns_together(const Outline& all, const Odds& odds, int deals_left,
                                             int runs, Emit&& emit) {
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
