#include "beam.hpp"

#include <memory>
#include <utility>

namespace spider {
namespace {

struct Manner {
  // Which position is best to deal on shows only after the deal, so many are tried.
  size_t exits_per_width;
  // The profiles are tuned on narrow beams, which must tidy up before a deal or lose. Where a wide
  // beam wins anyway, a move costs it one more for each position of its width, up to this.
  size_t most_haste;
};

constexpr Manner manner_for(Goal goal, int suits) {
  if (goal == Goal::kAnyWin) return {4, 0};
  return suits <= 2 ? Manner{16, 350} : Manner{32, 0};
}

// The endgame's cost varies the most, so it is allowed this part of a stage more.
constexpr double kEndgameMargin = 0.25;
constexpr size_t kMaxExits = 250'000;
constexpr int kCrowdingToll = 100;
constexpr int kMaxMoves = 1000;

// Carries positions from one stage's pool to the next, dealing a row on the way.
class Dealer {
 public:
  Dealer(const ColumnPool& from, ColumnPool& to, std::span<const Card> row)
      : from_(from), to_(to), row_(row), copies_(from.size(), kNotCopied) {}

  void deal(Node& node, Trail& trail) {
    for (int index = 0; index < kColumns; ++index) {
      const ColumnId id = copy(node.columns[index]);
      node.table_size += to_.completes_run(id, row_[index], 1) ? 1 - kRanks : 1;
      node.columns[index] = to_.put(id, row_[index], 1);
    }
    node.step = trail.add(node.step, kDeal);
    ++node.depth;
  }

 private:
  static constexpr ColumnId kNotCopied = ~ColumnId{0};

  ColumnId copy(ColumnId id) {
    const Column& column = from_[id];
    if (column.empty()) return to_.empty(column.place);
    if (copies_[id] == kNotCopied)
      copies_[id] = to_.stack(copy(column.below), column.head, column.length, column.on_face_down);
    return copies_[id];
  }

  const ColumnPool& from_;
  ColumnPool& to_;
  std::span<const Card> row_;
  std::vector<ColumnId> copies_;
};

Node root_node(const Position& start, ColumnPool& pool) {
  Node root{};
  for (int index = 0; index < kColumns; ++index)
    root.columns[index] = pool.import(index, start.column(index), start.face_down(index));
  root.step = Trail::kStart;
  root.table_size = int16_t(start.table_size());
  return root;
}

// A pass that runs out of budget finds nothing. So if what is left won't pay for `stages` more like
// the last, they are made narrower.
void keep_pace(BeamOptions& options, size_t stages, double last_share, double share_left) {
  const double needed = last_share * (double(stages) + kEndgameMargin);
  if (needed <= share_left) return;
  const double scale = share_left > 0 ? share_left / needed : 0;
  for (size_t* size : {&options.width, &options.exits})
    *size = std::max(kMinWidth, size_t(double(*size) * scale));
}

}  // namespace

BeamOptions beam_options(Goal goal, const Position& position, bool relaxed, size_t width) {
  Profile profile = tuned_profile(goal, position.suits());
  const auto [exits_per_width, most_haste] = manner_for(goal, position.suits());
  for (Weights* weights : {&profile.opening, &profile.last_row})
    (*weights)[kDealMove] += int(std::min(width, most_haste));
  return {.profile = profile,
          .suits = position.suits(),
          .width = width,
          .exits = std::min(width * exits_per_width, kMaxExits),
          .crowding_toll = kCrowdingToll,
          .relaxed = relaxed,
          .max_moves = kMaxMoves};
}

std::optional<Line> beam_search(const Position& start, BeamOptions options, Budget& budget) {
  Trail trail;
  double share_left = budget.share_left();
  std::span<const Card> stock = start.stock();
  auto stage = std::make_unique<Stage>(options, stock, trail, budget);
  std::vector<Node> entries{root_node(start, stage->pool())};

  while (true) {
    if (const auto win = stage->search(std::move(entries))) return trail.line_to(*win);
    if (budget.exhausted()) return std::nullopt;
    entries = stage->exits();
    if (entries.empty()) return std::nullopt;

    const double share_before = std::exchange(share_left, budget.share_left());
    if (options.paced)
      keep_pace(options, stock.size() / kColumns, share_before - share_left, share_left);
    auto next = std::make_unique<Stage>(options, stock.subspan(kColumns), trail, budget);
    Dealer dealer(stage->pool(), next->pool(), stock.first(kColumns));
    for (Node& node : entries) dealer.deal(node, trail);
    stock = stock.subspan(kColumns);
    stage = std::move(next);
  }
}

}  // namespace spider
