#include "weights.hpp"

#include "card.hpp"

namespace spider {
namespace {

// Each file is the output of tools/tune.cpp.
constexpr Profile kAnyWinProfiles[] = {
#include "profiles/any-1.inc"
#include "profiles/any-2.inc"
#include "profiles/any-4.inc"
};
constexpr Profile kShortWinProfiles[] = {
#include "profiles/short-1.inc"
#include "profiles/short-2.inc"
#include "profiles/short-4.inc"
};

constexpr int kVariationPercent = 30;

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

Profile Profile::varied(uint64_t seed) const {
  Profile result = *this;
  for (Weights* weights : {&result.opening, &result.last_row, &result.endgame}) {
    for (int& weight : *weights) {
      seed = scramble(seed + 1);
      weight += weight * (int(seed % (2 * kVariationPercent + 1)) - kVariationPercent) / 100;
    }
  }
  return result;
}

const Profile& tuned_profile(Goal goal, int suits) {
  const int index = suits <= 1 ? 0 : suits == 2 ? 1 : 2;
  return goal == Goal::kAnyWin ? kAnyWinProfiles[index] : kShortWinProfiles[index];
}

}  // namespace spider
