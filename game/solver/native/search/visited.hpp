// The positions that a beam has met, by hash. It may forget one, and very rarely mistakes one for
// another; either can cost a beam a win, but never makes a line wrong.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace spider {

class Visited {
 public:
  explicit Visited(size_t capacity) : tags_(std::bit_ceil(capacity)), mask_(tags_.size() - 1) {}

  // Starts to fetch what `insert` will need.
  void prefetch([[maybe_unused]] uint64_t hash) const {
#ifdef __GNUC__
    __builtin_prefetch(&tags_[hash & mask_]);
#endif
  }

  // True if the position is new.
  bool insert(uint64_t hash) {
    uint32_t& slot = tags_[hash & mask_];
    const auto tag = uint32_t(hash >> 32);
    const bool is_new = slot != tag;
    slot = tag;
    return is_new;
  }

 private:
  std::vector<uint32_t> tags_;
  size_t mask_;
};

}  // namespace spider
