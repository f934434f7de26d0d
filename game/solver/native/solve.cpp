#include "solve.hpp"

#include "beam.hpp"
#include "proof.hpp"

namespace spider {
namespace {

constexpr size_t kFirstWidth = 16;
constexpr size_t kMaxWidth = 32'768;
constexpr size_t kMaxWidthBesideProof = 4096;  // together they must fit in memory
constexpr uint64_t kProofNodesPerWidth = 8;

Result find_win(const Position& start, bool relaxed, Budget& budget) {
  std::optional<Proof> proof(std::in_place, start, relaxed);
  size_t width = kFirstWidth;
  for (uint64_t pass = 0; !budget.exhausted(); ++pass) {
    BeamOptions options = beam_options(Goal::kAnyWin, start, relaxed, width);
    if (pass) options.profile = options.profile.varied(pass);
    if (auto line = beam_search(start, options, budget)) return {Verdict::kWinnable, *line};

    if (proof) {
      const auto state = proof->advance(width * kProofNodesPerWidth, budget);
      if (state == Proof::State::kWon) return {Verdict::kWinnable, proof->winning_line()};
      if (state == Proof::State::kLost) return {Verdict::kLost, {}};
      if (state == Proof::State::kTooLarge) proof.reset();
    }
    width = std::min(width * 2, proof ? kMaxWidthBesideProof : kMaxWidth);
  }
  return {Verdict::kUnknown, {}};
}

// One wide pass finds shorter lines than several narrow ones, so a small pass measures the cost
// and the next takes most of what is left.
void shorten_line(const Position& start, bool relaxed, Line& best, Budget& budget) {
  constexpr double kShareOfRest = 0.8;
  constexpr double kMaxGrowth = 48;
  size_t width = kFirstWidth * 2, widest = 0;
  for (uint64_t pass = 0; !budget.exhausted() && best.size() > 1; ++pass) {
    BeamOptions options = beam_options(Goal::kShortWin, start, relaxed, width);
    options.max_moves = int(best.size()) - 1;
    if (width <= widest) options.profile = options.profile.varied(pass);
    widest = std::max(widest, width);

    const uint64_t before = budget.spent();
    if (auto line = beam_search(start, options, budget)) best = *line;
    const double affordable = kShareOfRest * budget.nodes_left() / double(budget.spent() - before + 1);
    const double growth = affordable <= kMaxGrowth ? affordable : std::min(affordable / 12, kMaxGrowth);
    width = std::clamp(size_t(double(width) * growth), kFirstWidth, kMaxWidth);
  }
}

}  // namespace

Result solve(const Position& start, bool relaxed, bool shorten, Budget& budget) {
  if (start.won()) return {Verdict::kWinnable, {}};
  Result result = find_win(start, relaxed, budget);
  if (shorten && result.verdict == Verdict::kWinnable) shorten_line(start, relaxed, result.line, budget);
  return result;
}

}  // namespace spider
