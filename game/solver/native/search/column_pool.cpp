#include "column_pool.hpp"

#include <utility>

namespace spider {
namespace {

constexpr size_t kFirstSlots = 2048;

}  // namespace

ColumnPool::ColumnPool(const Evaluation& evaluation)
    : evaluation_(evaluation), slots_(kFirstSlots), slot_mask_(kFirstSlots - 1) {
  columns_.reserve(kFirstSlots / 2);
  for (int place = 0; place < kColumns; ++place)
    columns_.push_back(evaluation_.empty_column(place));
}

ColumnId ColumnPool::import(int index, std::span<const Card> cards, int face_down) {
  ColumnId id = empty(index);
  for (int i = 0; i < int(cards.size()); ++i)
    id = i <= face_down ? stack(id, cards[i], 1, i > 0) : put(id, cards[i], 1);
  return id;
}

ColumnId ColumnPool::add(uint32_t key, ColumnId below, Card head, int length, bool on_face_down) {
  Column column;
  column.below = below;
  column.head = head;
  column.front = Card(head - length + 1);
  column.length = uint8_t(length);
  column.on_face_down = on_face_down;
  column.place = columns_[below].place;
  column.hash = scramble(columns_[below].hash + (head << 5 | length << 1 | on_face_down));
  evaluation_.price(column, columns_[below]);

  const ColumnId id = ColumnId(columns_.size());
  columns_.push_back(column);
  slots_[find(key)] = {key, id};
  if (columns_.size() * 2 > slots_.size()) grow();
  return id;
}

void ColumnPool::grow() {
  const auto old = std::exchange(slots_, std::vector<Slot>(slots_.size() * 2));
  slot_mask_ = slots_.size() - 1;
  for (const Slot& slot : old)
    if (slot.key) slots_[find(slot.key)] = slot;
}

}  // namespace spider
