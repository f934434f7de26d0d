#include "position.hpp"

#include <algorithm>
#include <bit>

#include "validate.hpp"

namespace spider {
namespace {

// The stock lies after the last column, so `transfer` can treat it as one more.
constexpr int kStock = kColumns;

}  // namespace

Layout opening_of(const Deal& deal) {
  const std::vector<std::vector<int>> empty(kColumns);
  Layout layout{empty, empty, {deal.begin() + kDealtCards, deal.end()}};
  for (int i = 0; i < kDealtCards; ++i)
    (i < kDealtFaceDown ? layout.down : layout.up)[i % kColumns].push_back(deal[i]);
  return layout;
}

Position::Position(const Layout& layout) {
  validate(layout);
  auto next = cards_.begin();
  for (int index = 0; index < kColumns; ++index) {
    next = std::ranges::copy(layout.down[index], next).out;
    next = std::ranges::copy(layout.up[index], next).out;
    ends_[index] = uint8_t(next - cards_.begin());
    face_down_[index] = uint8_t(layout.down[index].size());
  }
  std::ranges::copy(layout.stock, next);
  stock_size_ = uint8_t(layout.stock.size());
  runs_ = uint8_t(layout.runs);
}

Layout Position::layout() const {
  Layout layout;
  for (int index = 0; index < kColumns; ++index) {
    const auto cards = column(index);
    layout.down.emplace_back(cards.begin(), cards.begin() + face_down_[index]);
    layout.up.emplace_back(cards.begin() + face_down_[index], cards.end());
  }
  layout.stock.assign(stock().begin(), stock().end());
  layout.runs = runs_;
  return layout;
}

int Position::suits() const {
  unsigned present = 0;
  for (int i = 0; i < table_size() + stock_size_; ++i) present |= 1u << suit_of(cards_[i]);
  return std::popcount(present);
}

void Position::legal_moves(bool relaxed, std::vector<Move>& moves) const {
  moves.clear();
  bool any_empty = false;
  for (int source = 0; source < kColumns; ++source) {
    const int movable = front_run(source);
    if (!movable) {
      any_empty = true;
      continue;
    }
    for (int target = 0; target < kColumns; ++target) {
      if (column(target).empty()) {
        for (int count = 1; count <= movable; ++count)
          moves.push_back(shift(source, target, count));
        continue;
      }
      const int count = rank_of(column(target).back()) - rank_of(column(source).back());
      if (count >= 1 && count <= movable) moves.push_back(shift(source, target, count));
    }
  }
  if (stock_size_ && (relaxed || !any_empty)) moves.push_back(kDeal);
}

void Position::play(Move move) {
  if (move.is_deal()) {
    for (int index = 0; index < kColumns; ++index) transfer(kStock, index, 1);
    stock_size_ -= kColumns;
    for (int index = 0; index < kColumns; ++index) remove_complete_run(index);
    return;
  }
  transfer(move.source, move.target, move.count);
  turn_front(move.source);
  remove_complete_run(move.target);
}

int Position::front_run(int index) const {
  const auto up = column(index).subspan(face_down_[index]);
  if (up.empty()) return 0;
  size_t length = 1;
  while (length < up.size() && up[up.size() - 1 - length] == up.back() + length) ++length;
  return int(length);
}

void Position::transfer(int source, int target, int count) {
  const auto end = cards_.begin() + (source == kStock ? table_size() + count : ends_[source]);
  const auto destination = cards_.begin() + ends_[target];
  if (source < target) {
    std::rotate(end - count, end, destination);
    for (int index = source; index < target; ++index) ends_[index] -= count;
  } else {
    std::rotate(destination, end - count, end);
    for (int index = target; index < source; ++index) ends_[index] += count;
  }
}

void Position::turn_front(int index) {
  if (face_down_[index] && face_down_[index] == column(index).size()) --face_down_[index];
}

void Position::remove_complete_run(int index) {
  if (front_run(index) < kRanks) return;
  const auto end = cards_.begin() + ends_[index];
  std::fill(std::copy(end, cards_.end(), end - kRanks), cards_.end(), Card{0});
  for (int later = index; later < kColumns; ++later) ends_[later] -= kRanks;
  ++runs_;
  turn_front(index);
}

}  // namespace spider
