// What the beam search pays for each feature of a position. Lower is better.
#pragma once

#include <array>
#include <cstdint>

namespace spider {

// A pile is a face-up run of one suit, or one face-down card. Its head is its highest card.
// A break is a place where a pile's head is not one rank below the card it lies on.
enum Feature {
  // For each pile, by what it lies on.
  kOnFloor,
  kKingOnFloor,
  kOnHiddenParent,  // on the next card of its suit, which is still face down
  kOffSuit,
  kOnLowerRank,
  kOnHigherRank,
  kRankGap,   // at a break, for each rank between the two cards
  kHeadRank,  // at a break, for each rank of the head
  kKingOnCard,
  kPilesBuried,  // at a break, for each pile beneath
  kOnFaceDown,
  kParentBuried,      // the card it needs is further down its own column
  kChildBuried,       // a card that needs it is further down its own column
  kParentRankBuried,  // or any card of that rank is
  kParentInStock,     // for the share of the cards it needs that are still to be dealt
  kOnAwaitedCard,     // for the share of the cards that need the one beneath that are still to come
  kPilesUnderOffSuit,
  kOnSettledKing,  // directly on a pile that never has to move again
  kLongPile,       // for the square of its length
  kCardOnTable,

  // For each column.
  kEmpty,
  kShallow,        // falls away with each break
  kShallowOnKing,  // and the floor card is a king
  kLandsInSuit,    // the next stock card continues the front pile
  kLandsInRank,

  // For the position.
  kAnyEmpty,
  kSuitedMove,
  kRankMove,
  kFrontRank,  // for each different rank among the front cards

  // For choosing where to deal, in place of the column and position features.
  kDealMove,  // for each move made so far
  kDealShallow,
  kDealShallowMovable,  // and the card that lands there can move off at once
  kDealShallowKing,     // and a king lands there
  kDealShallowFuture,   // for each later stock card of that column that is a king
  kDealInSuit,
  kDealInRank,
  kDealUncoversParent,  // the landing card can move off, and another fits on what it uncovers
  kDealUncoversChild,   // the landing card can move off, and what it uncovers fits on another
  kDealUncoversSuitedParent,
  kDealUncoversSuitedChild,
  kDealShallowSuited,  // the landing card has its parent in the same row
  kDealOnLowerRank,
  kDealPilesBuried,
  kDealBuriesParent,  // the landing card's parent is further down its column

  kFeatures
};

using Weights = std::array<int, kFeatures>;

// Weights for five rows of stock, for one row, and for none. The stages between are interpolated.
struct Profile {
  Weights opening, last_row, endgame;

  Weights for_stage(int rows_left) const;

  // Each weight changed by up to `percent`, the same way for the same seed.
  Profile varied(uint64_t seed, int percent) const;
};

enum class Goal { kAnyWin, kShortWin };

const Profile& tuned_profile(Goal goal, int suits);

}  // namespace spider
