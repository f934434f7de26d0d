// An exhaustive search. It tries every legal move and compares positions card for card, so when
// it runs out of positions the game is lost.
#pragma once

#include <deque>
#include <queue>

#include "../cards/position.hpp"
#include "budget.hpp"
#include "trail.hpp"

namespace spider {

class Proof {
 public:
  enum class State { kOpen, kWon, kLost, kTooLarge };

  Proof(const Position& start, bool relaxed);

  // Goes on from where it stopped, for at most `nodes` more.
  State advance(uint64_t nodes, Budget& budget);

  // After kWon.
  Line winning_line() const { return trail_.line_to(Trail::Step(positions_.size() - 1)); }

 private:
  struct Slot {
    uint32_t hash = 0;  // 0 for a free slot
    Trail::Step step = 0;
  };
  using Open = std::pair<int, Trail::Step>;  // tidiest first, so that a win is found early

  bool add_if_new(const Position& position);
  void grow();

  bool relaxed_;
  std::deque<Position> positions_;  // indexed by their step in the trail
  Trail trail_;
  std::vector<Slot> slots_;
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open_;
};

}  // namespace spider
