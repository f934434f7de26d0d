// One pass over a position's columns, after which its moves can be listed and scored without
// being made. This is the search's inner loop.
#pragma once

#include <array>
#include <bit>

#include "column_pool.hpp"

namespace spider {

// The two columns of a move, before and after it.
struct Change {
  ColumnId source, target, new_source, new_target;
};

class MoveList {
 public:
  void add(int source, int target, int count) {
    moves_[size_++] = uint32_t(source | target << 8 | count << 16);
  }
  size_t size() const { return size_; }
  Move operator[](size_t index) const {
    return shift(moves_[index] & 0xFF, moves_[index] >> 8 & 0xFF, moves_[index] >> 16);
  }

 private:
  std::array<uint32_t, kColumns * kColumns> moves_;  // packed, and not cleared for every position
  size_t size_ = 0;
};

class Survey {
 public:
  Survey(const std::array<ColumnId, kColumns>& ids, const ColumnPool& pool)
      : ids_(ids), pool_(pool) {
    for (int index = 0; index < kColumns; ++index) {
      const Column& column = pool[ids[index]];
      cost_ += column.cost;
      hash_ += column.hash;
      shape_ += column.shape;
      fronts_.add(column.front);
      heads_.add(column.head);
      with_front_rank_[rank_of(column.front)] |= uint16_t(1 << index);
    }
  }

  uint64_t hash() const { return hash_; }

  // Leaves out moves that rarely help: part of a pile or a whole column to an empty column, and,
  // unless `every_split`, part of a pile to anywhere but a pile of its suit with a higher head.
  void list_moves(MoveList& moves, bool has_stock, bool every_split) const {
    const unsigned empties = with_front_rank_[0];
    // Without stock, one empty column is as good as another.
    const unsigned empty_targets = has_stock ? empties : empties & (0 - empties);
    for (int source = 0; source < kColumns; ++source) {
      const Column& from = column(source);
      if (from.empty()) continue;
      const unsigned targets =
          with_front_rank_[rank_of(from.head) + 1] | (from.piles > 1 ? empty_targets : 0);
      for_each_bit(targets, [&](int target) { moves.add(source, target, from.length); });

      const CardSet inner_cards = (set_of(from.head) - set_of(from.front)) << 1;
      for_each_bit(every_split ? inner_cards : inner_cards & fronts_.all, [&](int card) {
        for_each_bit(with_front_rank_[rank_of(Card(card))], [&](int target) {
          const Column& to = column(target);
          if (every_split || (to.front == card && to.head > from.head))
            moves.add(source, target, card - from.front);
        });
      });
    }
  }

  int cost_after(const Change& change) const {
    const Column &from = pool_[change.source], &to = pool_[change.target];
    const Column &left = pool_[change.new_source], &grown = pool_[change.new_target];
    const CardSet fronts =
        fronts_.without(from.front, to.front) | set_of(left.front) | set_of(grown.front);
    const CardSet heads =
        heads_.without(from.head, to.head) | set_of(left.head) | set_of(grown.head);
    return cost_ - from.cost - to.cost + left.cost + grown.cost +
           pool_.evaluation().mobility(fronts & ~kNoCard, heads & ~kNoCard, fronts & kNoCard);
  }

  uint64_t hash_after(const Change& change) const {
    return hash_ - pool_[change.source].hash - pool_[change.target].hash +
           pool_[change.new_source].hash + pool_[change.new_target].hash;
  }

  uint32_t shape_after(const Change& change) const {
    return shape_ - pool_[change.source].shape - pool_[change.target].shape +
           pool_[change.new_source].shape + pool_[change.new_target].shape;
  }

 private:
  // The front and the head of an empty column.
  static constexpr CardSet kNoCard = set_of(0);

  // A set of cards that knows which of them it holds more than once.
  struct Tally {
    CardSet all = 0, repeated = 0;

    void add(Card card) {
      repeated |= all & set_of(card);
      all |= set_of(card);
    }
    CardSet without(Card one, Card other) const {
      return (all & ~(set_of(one) | set_of(other))) | repeated;
    }
  };

  static void for_each_bit(uint64_t bits, auto visit) {
    for (; bits; bits &= bits - 1) visit(std::countr_zero(bits));
  }

  const Column& column(int index) const { return pool_[ids_[index]]; }

  const std::array<ColumnId, kColumns>& ids_;
  const ColumnPool& pool_;
  int cost_ = 0;
  uint32_t shape_ = 0;
  uint64_t hash_ = 0;
  Tally fronts_, heads_;
  std::array<uint16_t, 16> with_front_rank_{};  // sets of columns; rank 0 has the empty ones
};

}  // namespace spider
