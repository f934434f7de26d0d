// The whole search: ever wider beams beside a proof of loss, then beams for a shorter line.
#pragma once

#include "../cards/position.hpp"
#include "budget.hpp"

namespace spider {

enum class Verdict { kWinnable, kLost, kUnknown };

struct Result {
  Verdict verdict;
  Line line;
};

// The line with every stretch cut out that returns to an earlier position.
Line without_loops(const Position& start, const Line& line);

Result solve(const Position& start, bool relaxed, bool shorten, Budget& budget);

}  // namespace spider
