// Random numbers and shuffles that come out the same with every compiler and standard library.
#pragma once

#include <utility>

#include "card.hpp"

namespace spider {

// The SplitMix64 step.
constexpr uint64_t mix(uint64_t value) {
  value += 0x9E3779B97F4A7C15;
  value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
  value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
  return value ^ (value >> 31);
}

// Spreads a hash evenly over [-1, 1).
constexpr float signed_fraction(uint64_t hash) { return float(hash >> 40) / (1 << 23) - 1; }

class Random {
 public:
  explicit Random(uint64_t seed) : state_(mix(seed)) {}

  uint64_t next() { return mix(state_++); }
  size_t below(size_t bound) { return next() % bound; }

  void shuffle(auto& items) {
    for (size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[below(left)]);
  }

 private:
  uint64_t state_;
};

inline Deal shuffled_deal(int suits, Random& random) {
  Deal deal = pack_of(suits);
  random.shuffle(deal);
  return deal;
}

}  // namespace spider
