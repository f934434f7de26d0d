// Seeded deals for the development tools, unrelated to the numbered and the benchmark deals.
#pragma once

#include <utility>

#include "../position.hpp"

namespace spider {

class Random {
 public:
  explicit Random(uint64_t seed) : state_(scramble(seed + 1)) {}

  size_t below(size_t bound) { return scramble(++state_) % bound; }

 private:
  uint64_t state_;
};

inline Layout random_opening(int suits, Random& random) {
  constexpr int kDealtFaceDown = 44, kDealt = 54;
  std::vector<int> cards;
  for (int i = 0; i < kPackSize; ++i) cards.push_back(make_card(i % kKing + 1, i / kKing % suits));
  for (size_t i = cards.size() - 1; i > 0; --i) std::swap(cards[i], cards[random.below(i + 1)]);

  Layout layout;
  layout.down.resize(kColumns);
  layout.up.resize(kColumns);
  for (int i = 0; i < kDealt; ++i)
    (i < kDealtFaceDown ? layout.down : layout.up)[i % kColumns].push_back(cards[i]);
  layout.stock.assign(cards.begin() + kDealt, cards.end());
  return layout;
}

}  // namespace spider
