// The numbers of the network's features. outline.hpp explains the terms. No feature names a suit.
#pragma once

#include <algorithm>
#include <cstdint>

namespace spider::player {

using Feature = std::uint16_t;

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

}  // namespace spider::player
