// Left alone, a beam fills with rearrangements of one good position, and a hard deal is lost with
// it. So a position pays for those of the same shape that came before it.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace spider {

class Crowding {
 public:
  // `toll` is what each doubling of a shape's count costs.
  Crowding(size_t capacity, int toll) : counts_(std::bit_ceil(capacity)), toll_(toll) {}

  // Counts one more position of this shape, and returns what it pays.
  int join(uint32_t shape) {
    return toll_ * int(std::bit_width(counts_[shape & (counts_.size() - 1)]++));
  }

 private:
  std::vector<uint32_t> counts_;
  int toll_;
};

}  // namespace spider
