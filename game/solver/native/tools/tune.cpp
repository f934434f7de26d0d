// Tunes one profile by simultaneous perturbation: two opposite variations search the same random
// deal, and the weights move toward the one that did better. Prints a file for profiles/.
#include <cmath>
#include <cstdio>
#include <string>

#include "../cards/random.hpp"
#include "../search/beam.hpp"

namespace spider {
namespace {

constexpr std::array kStages{&Profile::opening, &Profile::last_row, &Profile::endgame};
using Vector = std::array<std::array<double, kFeatures>, kStages.size()>;

// How far a weight is varied: less for features that are counted many times over.
double reach(int feature) {
  switch (feature) {
    case kLongPile: return 1.2;
    case kRankGap:
    case kHeadRank:
    case kPilesBuried:
    case kCardOnTable: return 9;
    case kPilesUnderOffSuit:
    case kDealPilesBuried: return 12;
    case kParentRankBuried:
    case kOnAwaitedCard:
    case kParentInStock: return 70;
    case kFrontRank:
    case kRankMove:
    case kSuitedMove:
    case kOnFaceDown: return 40;
    case kDealMove:
    case kOffSuit:
    case kOnLowerRank:
    case kOnHigherRank: return 55;
    case kParentBuried:
    case kChildBuried: return 55;
    default: return 110;
  }
}

// The stages share most of each variation, because what helps in one tends to help in the others.
Vector random_variation(Random& random) {
  const auto sign = [&] { return random.below(2) ? 1.0 : -1.0; };
  Vector variation;
  for (int feature = 0; feature < kFeatures; ++feature) {
    const double shared = sign();
    for (auto& stage : variation) stage[feature] = reach(feature) * (0.8 * shared + 0.6 * sign());
  }
  return variation;
}

void add(Vector& sum, const Vector& term, double factor) {
  for (size_t stage = 0; stage < kStages.size(); ++stage)
    for (int feature = 0; feature < kFeatures; ++feature)
      sum[stage][feature] += factor * term[stage][feature];
}

Profile shifted(Profile profile, const Vector& offset) {
  for (size_t stage = 0; stage < kStages.size(); ++stage)
    for (int feature = 0; feature < kFeatures; ++feature)
      (profile.*kStages[stage])[feature] += int(std::lround(offset[stage][feature]));
  return profile;
}

struct Outcome {
  std::optional<Line> line;
  double nodes;
};

Outcome run(const Position& deal, BeamOptions options, const Vector& offset) {
  options.profile = shifted(options.profile, offset);
  Budget budget(std::nullopt, std::nullopt);
  auto line = beam_search(deal, options, budget);
  return {std::move(line), double(budget.spent())};
}

// From -1 to 1, and positive if `a` is the better.
double advantage(Goal goal, const Outcome& a, const Outcome& b) {
  const bool for_length = goal == Goal::kShortWin;
  if (a.line.has_value() != b.line.has_value()) return (a.line ? 1 : -1) * (for_length ? 0.8 : 1);
  if (!a.line) return 0;
  const double shorter = double(b.line->size()) - double(a.line->size());
  const double advantage =
      for_length ? shorter / 8 : shorter / 200 + std::log(b.nodes / a.nodes) / 2;
  return std::clamp(advantage, -1.0, 1.0);
}

Profile tune(Goal goal, int suits, size_t width, int deals, double rate) {
  Vector offset{};
  Random random(width * deals + suits);
  for (int index = 0; index < deals; ++index) {
    const Position deal(opening_of(shuffled_deal(suits, random)));
    const BeamOptions options = beam_options(goal, deal, false, width);
    const Vector variation = random_variation(random);
    Vector up = offset, down = offset;
    add(up, variation, 1);
    add(down, variation, -1);
    const double step = rate * (1 - 0.9 * index / deals);
    add(offset, variation,
        step * advantage(goal, run(deal, options, up), run(deal, options, down)));
  }
  return shifted(tuned_profile(goal, suits), offset);
}

void print(const Profile& profile) {
  std::puts("{");
  for (const auto stage : kStages) {
    std::printf("  {");
    for (int feature = 0; feature < kFeatures; ++feature) {
      const bool starts_group = feature == kEmpty || feature == kDealMove;
      std::printf("%s%d,", starts_group ? "\n   " : feature ? " " : "", (profile.*stage)[feature]);
    }
    std::puts("},");
  }
  std::puts("},");
}

}  // namespace
}  // namespace spider

int main(int count, char** arguments) {
  using namespace spider;
  if (count != 6) {
    std::fputs("usage: tune any|short SUITS WIDTH DEALS RATE\n", stderr);
    return 2;
  }
  const Goal goal = std::string(arguments[1]) == "any" ? Goal::kAnyWin : Goal::kShortWin;
  print(tune(goal, std::stoi(arguments[2]), std::stoul(arguments[3]), std::stoi(arguments[4]),
             std::stod(arguments[5])));
}
