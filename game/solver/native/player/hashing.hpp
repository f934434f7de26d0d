// Hashing and random numbers that come out the same with every compiler and standard library.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace spider::player {

// The SplitMix64 step.
constexpr std::uint64_t mix(std::uint64_t value) {
  value += 0x9E3779B97F4A7C15;
  value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
  value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
  return value ^ (value >> 31);
}

// Spreads a hash evenly over [-1, 1).
constexpr float signed_fraction(std::uint64_t hash) { return static_cast<float>(hash >> 40) / (1 << 23) - 1; }

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

  std::uint64_t next() { return mix(state_++); }

  template <class Items>
  void shuffle(Items& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[next() % left]);
  }

 private:
  std::uint64_t state_;
};

// A map from well-mixed hashes to indices. A search makes thousands a game, so it must be cheap to empty.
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
