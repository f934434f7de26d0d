// The tree of moves that a search has made, from which a line is read back.
#pragma once

#include <algorithm>
#include <deque>

#include "../cards/card.hpp"

namespace spider {

class Trail {
 public:
  using Step = uint32_t;
  static constexpr Step kStart = 0;

  Step add(Step previous, Move move) {
    links_.push_back({previous, move});
    return size_++;
  }

  size_t size() const { return size_; }

  Line line_to(Step step) const {
    Line line;
    for (; step != kStart; step = links_[step].previous) line.push_back(links_[step].move);
    std::ranges::reverse(line);
    return line;
  }

 private:
  struct Link {
    Step previous;
    Move move;
  };
  std::deque<Link> links_{Link{}};  // a deque grows without holding two copies at once
  Step size_ = 1;
};

}  // namespace spider
