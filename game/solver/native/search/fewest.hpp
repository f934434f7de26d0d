// The fewest moves to a puzzle's goal, proved by trying every shorter line.
#pragma once

#include <optional>

#include "../cards/position.hpp"

namespace spider {

// In the order of `Goal` in game/engine/goals.py.
enum class PuzzleGoal { kTurnCard, kFreeColumn, kCompleteRun, kWin };

struct Fewest {
  Line line;
  int first_moves;          // that lead to different layouts
  int working_first_moves;  // those of them that begin a line as short
  size_t layouts;           // met on the way
};

// No deal is made, and a line ends where it turns a card, so hidden cards play no part.
// Nothing is returned if no line of up to 30 moves does it, or the proof needs more layouts.
std::optional<Fewest> fewest_moves(const Position& start, PuzzleGoal goal, size_t most_layouts);

}  // namespace spider
