// Finds what a search has met before, by hash.
#pragma once

#include "../cards/random.hpp"

namespace spider::player {

// A map from well-mixed hashes to indices. A search makes thousands a game, so it must be cheap to
// empty.
class HashIndex {
 public:
  static constexpr int kAbsent = -1;

  HashIndex() { clear(); }

  void clear() {
    slots_.assign(512, Slot{});
    used_ = 0;
  }

  int find(std::uint64_t hash) const { return slots_[place_of(hash)].index; }

  void insert(std::uint64_t hash, int index) {
    if (2 * ++used_ > slots_.size()) grow();
    slots_[place_of(hash)] = {hash, index};
  }

 private:
  struct Slot {
    std::uint64_t hash = 0;
    int index = kAbsent;
  };

  std::size_t place_of(std::uint64_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = hash & mask;
    while (slots_[place].index != kAbsent && slots_[place].hash != hash) place = (place + 1) & mask;
    return place;
  }

  void grow() {
    spare_.assign(4 * slots_.size(), Slot{});
    slots_.swap(spare_);
    for (const Slot& slot : spare_) {
      if (slot.index != kAbsent) slots_[place_of(slot.hash)] = slot;
    }
  }

  std::vector<Slot> slots_, spare_;
  std::size_t used_ = 0;
};

}  // namespace spider::player
