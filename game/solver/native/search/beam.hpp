// One pass of the beam search, stage after stage. It finds wins and proves nothing.
#pragma once

#include "../cards/position.hpp"
#include "stage.hpp"

namespace spider {

constexpr size_t kMinWidth = 16, kMaxWidth = 32'768;

BeamOptions beam_options(Goal goal, const Position& position, bool relaxed, size_t width);

std::optional<Line> beam_search(const Position& start, BeamOptions options, Budget& budget);

}  // namespace spider
