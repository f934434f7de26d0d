// Most layouts are reshuffles of the same stairs, and a best-first search would drown in those
// around its favourite. So a layout pays for the like ones that came before it.
#pragma once

#include "layouts.hpp"
#include "steering.hpp"

namespace spider::player {

class Novelty {
 public:
  void reset(int most_layouts) { counts_.assign(std::bit_ceil(4u * most_layouts), 0); }

  // Counts a layout, by the hashes of the two columns that its last step changed, and returns what
  // it pays.
  float toll(const Outline& all, std::uint64_t source, std::uint64_t target) {
    using namespace steering;
    const float of_source = doublings(source), of_target = doublings(target);
    const float of_stairs = doublings(all.stairs_hash);
    return kSameColumnsCost * std::min(of_source, of_target) + kSameStairsCost * of_stairs +
           kSameStairsAndRunsCost * doublings(scramble(all.stairs_hash + all.runs));
  }

 private:
  // A float's bits are near enough its logarithm, and unlike `log2` are the same everywhere.
  float doublings(std::uint64_t hash) {
    const float count = ++counts_[hash & (counts_.size() - 1)];
    return static_cast<float>(std::bit_cast<int>(count) - std::bit_cast<int>(1.0f)) / (1 << 23);
  }

  std::vector<float> counts_;
};

}  // namespace spider::player
