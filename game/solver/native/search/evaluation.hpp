// Prices columns and positions for one stage of the game: the play between two deals.
#pragma once

#include <array>
#include <span>

#include "column.hpp"
#include "weights.hpp"

namespace spider {

class Evaluation {
 public:
  // `stock` is what remains to be dealt in this stage.
  Evaluation(const Profile& profile, std::span<const Card> stock, int suits);

  bool has_stock() const { return row_ != 0; }

  Column empty_column(int place) const;

  // Fills in what follows from `column` lying on `below`.
  void price(Column& column, const Column& below) const;

  // The part of a position's cost that no single column decides.
  int mobility(CardSet fronts, CardSet heads, bool any_empty) const {
    const CardSet front_ranks = ranks_in(fronts);
    return weights_[kAnyEmpty] * any_empty +
           weights_[kSuitedMove] * count_sparse(heads << 1 & fronts) +
           weights_[kRankMove] * count_ranks(ranks_in(heads) << 1 & front_ranks) +
           weights_[kFrontRank] * count_ranks(front_ranks);
  }

  int move_cost() const { return weights_[kDealMove]; }

 private:
  // What the stock has in store for one column.
  struct Landing {
    Card card = 0;
    bool movable = false;
    int shallow_weight = 0;
  };

  // Counted by table, because a portable x86-64 build has no instruction for it.
  static int count_ranks(CardSet ranks) { return kRankCounts[ranks >> 1]; }
  static int count_sparse(CardSet cards) {
    cards -= cards >> 1 & 0x5555555555555555;
    cards = (cards & 0x3333333333333333) + (cards >> 2 & 0x3333333333333333);
    return int(cards * 0x1111111111111111 >> 60);  // at most ten, so the sum fits four bits
  }
  static const std::array<uint8_t, 1 << kKing> kRankCounts;

  int pile_cost(const Column& column, const Column& below) const;
  void price_landing(Column& column) const;

  Weights weights_;
  std::array<Landing, kColumns> landings_{};
  CardSet row_ = 0;                       // the next ten cards
  std::array<int, 64> share_in_stock_{};  // of each card's copies, in eighths
};

}  // namespace spider
