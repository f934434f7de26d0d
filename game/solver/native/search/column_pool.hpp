// Every column that one stage of a search has met, stored and priced once. A position is then ten
// ids, and a move is scored with two look-ups, without being made.
#pragma once

#include <span>

#include "column.hpp"
#include "evaluation.hpp"

namespace spider {

// Adding a column may move the others: hold ids across calls, not references.
class ColumnPool {
 public:
  explicit ColumnPool(const Evaluation& evaluation);

  const Column& operator[](ColumnId id) const { return columns_[id]; }
  const Evaluation& evaluation() const { return evaluation_; }
  size_t size() const { return columns_.size(); }

  // Once the stock is gone the columns share one place, so their order no longer matters.
  ColumnId empty(int index) const { return evaluation_.has_stock() ? index : 0; }

  ColumnId import(int index, std::span<const Card> cards, int face_down);

  // The column with `count` cards of its front pile taken off.
  ColumnId take(ColumnId id, int count) {
    const Column& column = columns_[id];
    if (count == column.length) return column.below;
    return stack(column.below, column.head, column.length - count, column.on_face_down);
  }

  bool completes_run(ColumnId id, Card head, int count) const {
    return columns_[id].front == head + 1 && columns_[id].length + count == kRanks;
  }

  // The column with `count` cards from `head` down put on it, less the run that they complete.
  ColumnId put(ColumnId id, Card head, int count) {
    const Column& column = columns_[id];
    if (column.front != head + 1) return stack(id, head, count, false);
    if (column.length + count == kRanks) return column.below;
    return stack(column.below, column.head, column.length + count, column.on_face_down);
  }

  // The column that has this pile on `below`.
  ColumnId stack(ColumnId below, Card head, int length, bool on_face_down) {
    const uint32_t key = below << 11 | head << 5 | length << 1 | on_face_down;
    const Slot& slot = slots_[find(key)];
    return slot.key ? slot.id : add(key, below, head, length, on_face_down);
  }

  // A key has 21 bits for an id. The search stops well short of that, to bound its memory.
  static constexpr size_t kMaxColumns = 480'000;

 private:
  struct Slot {
    uint32_t key = 0;
    ColumnId id = 0;
  };

  size_t find(uint32_t key) const {
    size_t index = key * 0x9E3779B97F4A7C15 >> 40 & slot_mask_;
    while (slots_[index].key != key && slots_[index].key) index = (index + 1) & slot_mask_;
    return index;
  }

  ColumnId add(uint32_t key, ColumnId below, Card head, int length, bool on_face_down);
  void grow();

  Evaluation evaluation_;
  std::vector<Column> columns_;
  std::vector<Slot> slots_;
  size_t slot_mask_;
};

}  // namespace spider
