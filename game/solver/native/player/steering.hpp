// What decides which step the search takes next. All are in log-odds, beside the network's value of
// the layout. docs/solver.md says how they were tuned.
#pragma once

namespace spider::player::steering {

constexpr float kDealValueShare = 0.48f;
constexpr float kDepthCost = 0.007f;
// For each run on the table, to lead the way where values are level.
constexpr float kUntidinessCost = 0.045f;

// For each point by which a step scores below its layout's best: the next one, and those taken.
constexpr float kSurpriseCost = 0.18f, kPastSurpriseCost = 0.04f;

// A guess at what a step adds, by the `Footing` that it leaves and by its `Landing`.
constexpr float kLeaving[] = {0.21f, 0.5f, 0.7f, 0.6f}, kLanding[] = {0.06f, -0.31f, -0.15f};
constexpr float kSwapping = 0.78f;
constexpr float kManoeuvreMoveCost = 0.015f;

// For each doubling of the layouts met that are alike in this way. See `Novelty`.
constexpr float kSameColumnsCost = 0.09f, kSameStairsCost = 0.06f, kSameStairsAndRunsCost = 0.12f;

}  // namespace spider::player::steering
