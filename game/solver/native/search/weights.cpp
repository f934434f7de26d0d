#include "weights.hpp"

#include <algorithm>

#include "../cards/card.hpp"

namespace spider {
namespace {

// In the format that tools/tune.cpp prints; docs/solver.md says how each was made.
constexpr Profile kProfiles[] = {
#include "profiles/any.inc"
#include "profiles/short-1.inc"
#include "profiles/short-2.inc"
#include "profiles/short-4.inc"
};

}  // namespace

Weights Profile::for_stage(int rows_left) const {
  if (rows_left == 0) return endgame;
  Weights weights;
  for (int feature = 0; feature < kFeatures; ++feature) {
    const int difference = opening[feature] - last_row[feature];
    weights[feature] = last_row[feature] + difference * (rows_left - 1) / (kStockRows - 1);
  }
  return weights;
}

Profile Profile::varied(uint64_t seed, int percent) const {
  Profile result = *this;
  for (Weights* weights : {&result.opening, &result.last_row, &result.endgame}) {
    for (int& weight : *weights) {
      seed = scramble(seed + 1);
      weight += weight * (int(seed % (2 * percent + 1)) - percent) / 100;
    }
  }
  return result;
}

const Profile& tuned_profile(Goal goal, int suits) {
  if (goal == Goal::kAnyWin) return kProfiles[0];
  return kProfiles[std::clamp(suits, 1, 3)];
}

}  // namespace spider
