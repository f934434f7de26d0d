#include "solve.hpp"

#include "beam.hpp"
#include "proof.hpp"
#include "shorten.hpp"

namespace spider {
namespace {

constexpr int kRetryVariationPercent = 20;
constexpr size_t kMaxWidthBesideProof = 4096;  // together they must fit in memory
constexpr uint64_t kProofNodesPerWidth = 6;
constexpr uint64_t kMaxTollFactor = 5;
constexpr uint64_t kPassesBeforeEverySplit = 4;

// A beam that makes other mistakes helps a hard deal more than one that is only wider.
void diversify(BeamOptions& options, uint64_t pass) {
  options.profile = options.profile.varied(pass, kRetryVariationPercent);
  options.crowding_toll *= int(std::min(pass + 1, kMaxTollFactor));
  options.every_split = pass >= kPassesBeforeEverySplit && pass % 2 == 0;
}

Result find_win(const Position& start, bool relaxed, Budget& budget) {
  std::optional<Proof> proof(std::in_place, start, relaxed);
  size_t effort = kMinWidth;
  for (uint64_t pass = 0; !budget.exhausted(); ++pass) {
    const size_t width = proof ? std::min(effort, kMaxWidthBesideProof) : effort;
    BeamOptions options = beam_options(Goal::kAnyWin, start, relaxed, width);
    if (pass) diversify(options, pass);
    if (auto line = beam_search(start, options, budget)) return {Verdict::kWinnable, *line};

    if (proof) {
      const auto state = proof->advance(effort * kProofNodesPerWidth, budget);
      if (state == Proof::State::kWon) return {Verdict::kWinnable, proof->winning_line()};
      if (state == Proof::State::kLost) return {Verdict::kLost, {}};
      if (state == Proof::State::kTooLarge) proof.reset();
    }
    effort = std::min(effort * 2, kMaxWidth);
  }
  return {Verdict::kUnknown, {}};
}

}  // namespace

Line without_loops(const Position& start, const Line& line) {
  std::vector<Position> passed{start};
  Line direct;
  for (Move move : line) {
    Position next = passed.back();
    next.play(move);
    direct.push_back(move);
    passed.erase(std::ranges::find(passed, next), passed.end());
    direct.resize(passed.size());
    passed.push_back(next);
  }
  return direct;
}

Result solve(const Position& start, bool relaxed, bool shorten, Budget& budget) {
  if (start.won()) return {Verdict::kWinnable, {}};
  Result result = find_win(start, relaxed, budget);
  if (shorten && result.verdict == Verdict::kWinnable)
    result.line = shortened(start, relaxed, result.line, budget);
  // A beam can forget where it has been, and hints must never go round in a circle.
  result.line = without_loops(start, result.line);
  return result;
}

}  // namespace spider
