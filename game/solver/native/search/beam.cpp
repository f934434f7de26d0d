#include "beam.hpp"

#include <memory>

namespace spider {
namespace {

// Which position is best to deal on shows only after the deal, so many are tried.
constexpr size_t kExitsPerWidthForAnyWin = 4, kExitsPerWidthForShortWin = 32;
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

}  // namespace

BeamOptions beam_options(Goal goal, const Position& position, bool relaxed, size_t width) {
  const size_t exits_per_width =
      goal == Goal::kAnyWin ? kExitsPerWidthForAnyWin : kExitsPerWidthForShortWin;
  return {.profile = tuned_profile(goal, position.suits()),
          .suits = position.suits(),
          .width = width,
          .exits = std::min(width * exits_per_width, kMaxExits),
          .crowding_toll = kCrowdingToll,
          .relaxed = relaxed,
          .max_moves = kMaxMoves};
}

std::optional<Line> beam_search(const Position& start, const BeamOptions& options, Budget& budget) {
  Trail trail;
  std::span<const Card> stock = start.stock();
  auto stage = std::make_unique<Stage>(options, stock, trail, budget);
  std::vector<Node> entries{root_node(start, stage->pool())};

  while (true) {
    if (const auto win = stage->search(std::move(entries))) return trail.line_to(*win);
    if (budget.exhausted()) return std::nullopt;
    entries = stage->exits();
    if (entries.empty()) return std::nullopt;

    auto next = std::make_unique<Stage>(options, stock.subspan(kColumns), trail, budget);
    Dealer dealer(stage->pool(), next->pool(), stock.first(kColumns));
    for (Node& node : entries) dealer.deal(node, trail);
    stock = stock.subspan(kColumns);
    stage = std::move(next);
  }
}

}  // namespace spider
