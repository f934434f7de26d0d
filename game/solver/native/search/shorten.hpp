// Spends a budget on making a winning line shorter.
#pragma once

#include "../cards/position.hpp"
#include "budget.hpp"

namespace spider {

Line shortened(const Position& start, bool relaxed, Line line, Budget& budget);

}  // namespace spider
