#include "shorten.hpp"

#include "beam.hpp"

namespace spider {
namespace {

// Shares of the remaining budget. They leave a margin, because a pass that must narrow does worse.
constexpr double kMainPassShare = 0.65, kTailPassShare = 0.45;
// The cost of a pass is predicted from one at most this many times narrower.
constexpr double kMaxGrowth = 48;
constexpr double kLastGrowth = 12;
constexpr int kTailVariationPercent = 10;

size_t as_width(double width) {
  return size_t(std::clamp(width, double(kMinWidth), double(kMaxWidth)));
}

class Shortener {
 public:
  Shortener(const Position& start, bool relaxed, Line line, Budget& budget)
      : start_(start), relaxed_(relaxed), best_(std::move(line)), budget_(budget) {}

  Line run() {
    widen();
    if (fits_in_beam()) return best_;
    for (uint64_t pass = 1; !budget_.exhausted() && best_.size() > 1; ++pass) rework_tail(pass);
    return best_;
  }

 private:
  // The last pass met too few positions to fill one layer. More passes would only set up empty
  // beams.
  bool fits_in_beam() const { return nodes_per_width_ < 1; }

  // One wide pass finds shorter lines than several narrow ones, so the narrow ones are there only
  // to measure how wide a pass the budget can pay for.
  void widen() {
    for (size_t width = kMinWidth; !budget_.exhausted();) {
      const uint64_t before = budget_.spent();
      search_after(0, beam_options(Goal::kShortWin, start_, relaxed_, width));
      nodes_per_width_ = double(budget_.spent() - before + 1) / double(width);

      double growth = kMainPassShare * budget_.nodes_left() / nodes_per_width_ / double(width);
      if (growth < 2 || width == kMaxWidth || fits_in_beam()) return;
      if (growth > kMaxGrowth) growth = std::min(growth / kLastGrowth, kMaxGrowth);
      width = as_width(double(width) * growth);
    }
  }

  // Keeps the line up to one of its deals, where a win is known to exist, and searches on from
  // there with varied weights.
  void rework_tail(uint64_t pass) {
    const size_t rows = start_.stock().size() / kColumns;
    const size_t deals_kept = pass % (rows + 1);
    size_t moves_kept = 0;
    for (size_t deals = 0; deals < deals_kept; ++moves_kept) deals += best_[moves_kept].is_deal();

    const double share_of_game = double(rows + 1 - deals_kept) / double(rows + 1);
    const double width = kTailPassShare * budget_.nodes_left() / (nodes_per_width_ * share_of_game);
    BeamOptions options = beam_options(Goal::kShortWin, start_, relaxed_, as_width(width));
    options.profile = options.profile.varied(pass, kTailVariationPercent);
    search_after(moves_kept, options);
  }

  void search_after(size_t moves_kept, BeamOptions options) {
    Position position = start_;
    for (Move move : std::span(best_).first(moves_kept)) position.play(move);
    options.paced = true;
    options.max_moves = int(best_.size() - moves_kept) - 1;
    if (const auto tail = beam_search(position, options, budget_)) {
      best_.resize(moves_kept);
      best_.insert(best_.end(), tail->begin(), tail->end());
    }
  }

  const Position& start_;
  bool relaxed_;
  Line best_;
  Budget& budget_;
  double nodes_per_width_ = 1;
};

}  // namespace

Line shortened(const Position& start, bool relaxed, Line line, Budget& budget) {
  return Shortener(start, relaxed, std::move(line), budget).run();
}

}  // namespace spider
