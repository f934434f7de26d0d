// Describes a move, so that the search can try the likely ones first. Any change here needs new
// weights.
#pragma once

#include "features.hpp"

namespace spider::player {

// What a move uncovers is a `Footing`, or the rest of its own run. It lands in suit, off suit or in
// a gap.
constexpr int kPartsRun = 4;
enum Landing { kInSuit, kOffSuit, kInGap };

namespace move_feature {
using Kind = Family<0, 5, 3, 4, 2, 2>;  // uncovers, lands, gaps, stock is left, a king moves
using Sequel = Family<Kind::kEnd, 5, 3, 4, 3, 3>;  // uncovers, lands, how the last move landed, its
                                                   // part in the source, in the target
using Revisit = Family<Sequel::kEnd, 5, 3, 3, 2,
                       2>;  // uncovers, lands, gaps, source used before, target used before
using Source = Family<Revisit::kEnd, 3, 3, 4, 7,
                      4>;  // lands, gaps, its cards face down, runs, stairs with no place
using Target = Family<Source::kEnd, 3, 3, 6, 4, 2>;   // lands, its cards face down, runs, who else
                                                      // wants its front, it has a twin
using Opening = Family<Target::kEnd, 5, 3, 3, 4, 4>;  // uncovers, lands, gaps, who wants the card
                                                      // uncovered, the place for its run
using Choice = Family<Opening::kEnd, 5, 3, 4,
                      4>;  // uncovers, lands, the best place for the run, who wants its tail
}  // namespace move_feature

constexpr int kMoveFeatures = move_feature::Choice::kEnd;

// The moves since the last new card.
struct Past {
  Move last = kDeal;
  std::uint8_t last_landing = 0;  // one more than its `Landing`
  std::uint16_t columns_used = 0;
};

// What the moves to and from a column depend on, without going through its cards.
struct Front {
  Card card = 0;  // 0 in a gap
  std::uint8_t run = 0, footing = 0, down = 0, runs = 0;
  Card under = 0, under_head = 0;  // the tail and the head of the next run, if one is face up
  RankSet stair_heads = 0;         // of the whole column

  Front(const Column& column, const Outline& outline)
      : down(column.down), runs(outline.runs), stair_heads(outline.every_stair_head) {
    if (column.size == 0) return;
    card = column.front();
    take(column, column.front_run());
  }

  // As if the last `count` cards, which are a stair, were one run in the suit of its head.
  Front with_stair_as_run(const Column& column, int count) const {
    Front front = *this;
    front.card = column.up[column.size - count] - count + 1;
    for (int at = column.size - count + 1; at < column.size; ++at)
      front.runs -= column.up[at - 1] != column.up[at] + 1;
    front.under = front.under_head = 0;
    front.take(column, count);
    return front;
  }

 private:
  void take(const Column& column, int count) {
    run = count;
    const int rest = column.size - count;
    footing = footing_of(column, rest);
    if (rest == 0) return;
    under = column.up[rest - 1];
    under_head = column.up[rest - column.run_before(rest)];
  }
};

inline Landing landing_of(const Front& from, const Front& to, Move move) {
  return Landing((to.card != from.card + move.count) + (to.card == 0));
}

// Describes the moves of one layout. It avoids branches, which here would be unpredictable.
class MoveDescriber {
 public:
  MoveDescriber(const Outline& all, const Past& past, bool has_stock)
      : all_(all),
        past_(past),
        has_stock_(has_stock),
        demand_(all.front_run_heads << 1, all.heads[0] << 1, in_every_suit(all.stair_heads << 1)),
        place_(all.fronts >> 1, all.tails[0] >> 1, in_every_suit(all.front_ranks >> 1)) {}

  template <class Emit>
  void describe(Move move, const Front& from, const Front& to, Emit&& emit) const {
    using namespace move_feature;
    const Card head = from.card + move.count - 1;
    const bool parts = move.count < from.run;
    const int uncovers = std::max<int>(from.footing, parts * kPartsRun),
              lands = landing_of(from, to, move), gaps = all_.gaps;
    const auto part_of = [&](int column) {
      return (column == past_.last.source) + 2 * (column == past_.last.target);
    };

    emit(Kind::of(uncovers, lands, gaps, has_stock_, rank_of(head) == kKing));
    emit(Sequel::of(uncovers, lands, past_.last_landing, part_of(move.source),
                    part_of(move.target)));
    emit(Revisit::of(uncovers, lands, gaps, past_.columns_used >> move.source & 1,
                     past_.columns_used >> move.target & 1));
    emit(Source::of(lands, gaps, from.down, from.runs - 1,
                    std::popcount(from.stair_heads & ~(all_.front_ranks >> 1))));
    emit(Choice::of(uncovers, lands, place_.of(head), demand_.of(from.card)));
    emit(Target::of(lands, to.down, to.runs, demand_.of(to.card),
                    all_.repeated_front_ranks >> rank_of(to.card) & 1));
    emit(Opening::of(uncovers, lands, gaps, demand_.of(parts ? head + 1 : from.under),
                     place_.of(from.under_head)));
  }

 private:
  // Gives each card 3 if it can be joined in suit now, 2 if that needs a card inside a front stair,
  // 1 if it can be matched off suit, and otherwise 0.
  struct Grades {
    CardSet high, low;

    Grades(CardSet now, CardSet in_stair, CardSet off_suit)
        : high(in_stair), low(now | (off_suit & ~in_stair)) {}
    int of(int card) const { return int(2 * (high >> card & 1) + (low >> card & 1)); }
  };

  const Outline& all_;
  Past past_;
  bool has_stock_;
  Grades demand_, place_;  // for a card as the one beneath, and as the one on top
};

}  // namespace spider::player
