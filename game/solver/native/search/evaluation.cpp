#include "evaluation.hpp"

#include <bit>
#include <cstdlib>

namespace spider {
namespace {

// The share of a weight that a column with so many breaks earns.
int shallowness(int weight, int breaks) {
  constexpr std::array kShares{64, 38, 23, 14, 8, 5, 3, 1};
  return breaks < int(kShares.size()) ? weight * kShares[breaks] / 64 : 0;
}

bool is_break(const Column& column, const Column& below) {
  return !below.empty() && rank_of(below.front) != rank_of(column.head) + 1;
}

}  // namespace

constinit const std::array<uint8_t, 1 << kKing> Evaluation::kRankCounts = [] {
  std::array<uint8_t, 1 << kKing> counts{};
  for (unsigned ranks = 0; ranks < counts.size(); ++ranks)
    counts[ranks] = uint8_t(std::popcount(ranks));
  return counts;
}();

Evaluation::Evaluation(const Profile& profile, std::span<const Card> stock, int suits)
    : weights_(profile.for_stage(int(stock.size()) / kColumns)) {
  if (stock.empty()) return;
  for (Card card : stock) share_in_stock_[card] += suits;
  for (Card card : stock.first(kColumns)) row_ |= set_of(card);
  for (int place = 0; place < kColumns; ++place) {
    Landing& landing = landings_[place];
    landing.card = stock[place];
    landing.movable = ranks_in(row_) >> (rank_of(landing.card) + 1) & 1;
    landing.shallow_weight = weights_[kDealShallow] +
                             weights_[kDealShallowMovable] * landing.movable +
                             weights_[kDealShallowSuited] * bool(row_ & set_of(landing.card + 1)) +
                             weights_[kDealShallowKing] * (rank_of(landing.card) == kKing);
    for (size_t later = place + kColumns; later < stock.size(); later += kColumns)
      landing.shallow_weight += weights_[kDealShallowFuture] * (rank_of(stock[later]) == kKing);
  }
}

Column Evaluation::empty_column(int place) const {
  Column column;
  column.place = uint8_t(place);
  column.hash = scramble(place + 1);
  column.cost = weights_[kEmpty] + weights_[kShallow];
  column.deal_cost = landings_[place].shallow_weight;
  return column;
}

void Evaluation::price(Column& column, const Column& below) const {
  column.piles = below.piles + 1;
  column.breaks = below.breaks + is_break(column, below);
  column.face_down = below.face_down + column.on_face_down;
  column.shape =
      uint32_t(scramble(1 << 24 | column.place << 16 | column.breaks << 8 | column.face_down));
  column.on_king = below.empty() ? rank_of(column.head) == kKing : below.on_king;
  column.cards = below.cards | ((set_of(column.head) << 1) - set_of(column.front));
  column.pile_cost = below.pile_cost + pile_cost(column, below);
  column.cost =
      column.pile_cost +
      shallowness(weights_[kShallow] + weights_[kShallowOnKing] * column.on_king, column.breaks);
  if (landings_[column.place].card) price_landing(column);
}

int Evaluation::pile_cost(const Column& column, const Column& below) const {
  const int rank = rank_of(column.head);
  int cost =
      weights_[kCardOnTable] * column.length + weights_[kLongPile] * column.length * column.length;
  if (below.empty()) return cost + weights_[rank == kKing ? kKingOnFloor : kOnFloor];

  cost += weights_[kOnFaceDown] * column.on_face_down;
  if (below.front == column.head + 1) return cost + weights_[kOnHiddenParent];

  cost += weights_[kParentBuried] * bool(below.cards & set_of(column.head + 1));
  cost += weights_[kChildBuried] * bool(below.cards & set_of(column.front - 1));
  cost += weights_[kParentRankBuried] * int(ranks_in(below.cards) >> (rank + 1) & 1);
  cost += weights_[kParentInStock] * share_in_stock_[column.head + 1] / kRunsToWin;
  cost += weights_[kOnAwaitedCard] * share_in_stock_[below.front - 1] / kRunsToWin;
  cost += weights_[kOnSettledKing] * (below.on_king && below.piles == 1);
  if (!is_break(column, below))
    return cost + weights_[kOffSuit] + weights_[kPilesUnderOffSuit] * below.piles;

  const int gap = rank_of(below.front) - rank;
  return cost + weights_[gap > 0 ? kOnHigherRank : kOnLowerRank] +
         weights_[kRankGap] * std::abs(gap) + weights_[kHeadRank] * rank +
         weights_[kKingOnCard] * (rank == kKing) + weights_[kPilesBuried] * below.piles;
}

void Evaluation::price_landing(Column& column) const {
  const Landing& landing = landings_[column.place];
  const bool in_rank = rank_of(column.front) == rank_of(landing.card) + 1;
  column.deal_cost = column.pile_cost + shallowness(landing.shallow_weight, column.breaks);
  if (in_rank) {
    const bool in_suit = column.front == landing.card + 1;
    column.cost += weights_[in_suit ? kLandsInSuit : kLandsInRank];
    column.deal_cost += weights_[in_suit ? kDealInSuit : kDealInRank];
    return;
  }
  column.deal_cost += weights_[kDealBuriesParent] * bool(column.cards & set_of(landing.card + 1));
  column.deal_cost += weights_[kDealOnLowerRank] * (rank_of(column.front) <= rank_of(landing.card));
  column.deal_cost += weights_[kDealPilesBuried] * column.piles * !landing.movable;
  if (landing.movable) {
    column.deal_cost += weights_[kDealUncoversSuitedParent] * bool(row_ & set_of(column.front - 1));
    column.deal_cost += weights_[kDealUncoversSuitedChild] * bool(row_ & set_of(column.head + 1));
    column.deal_cost +=
        weights_[kDealUncoversParent] * int(ranks_in(row_) >> (rank_of(column.front) - 1) & 1);
    column.deal_cost +=
        weights_[kDealUncoversChild] * int(ranks_in(row_) >> (rank_of(column.head) + 1) & 1);
  }
}

}  // namespace spider
