// Spends a budget on making a winning line shorter.
#pragma once

#include "budget.hpp"
#include "../cards/position.hpp"

namespace spider {

Line shortened(const Position& start, bool relaxed, Line line, Budget& budget);

}  // namespace spider
