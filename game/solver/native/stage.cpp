#include "stage.hpp"

#include <bit>
#include <cstdlib>

namespace spider {
namespace {

inline int knob(const char* n, int d) { const char* v = getenv(n); return v ? atoi(v) : d; }
const size_t kVisitedPerWidth = knob("VIS", 64);
const size_t kExitsPerWidth = knob("EXITS", 2);
constexpr size_t kMaxSteps = 12'000'000;

// A set of cards that knows which of them it holds only once.
struct CardTally {
  CardSet all = 0, repeated = 0;

  void add(Card card) {
    repeated |= all & set_of(card);
    all |= set_of(card);
  }
  CardSet without(CardSet removed) const { return (all & ~removed) | repeated; }
};

// What scoring a position's moves needs, gathered in one pass over its columns.
struct Survey {
  int cost = 0;
  uint64_t hash = 0;
  CardTally fronts, heads;
  std::array<uint16_t, 16> with_front_rank{};  // sets of columns; rank 0 has the empty ones

  Survey(const Node& node, const ColumnPool& pool) {
    for (int index = 0; index < kColumns; ++index) {
      const Column& column = pool[node.columns[index]];
      cost += column.cost;
      hash += column.hash;
      fronts.add(column.front);
      heads.add(column.head);
      with_front_rank[rank_of(column.front)] |= uint16_t(1 << index);
    }
  }
};

// An empty column's front and head are card 0.
constexpr CardSet kNoCard = set_of(0);

}  // namespace

Stage::Stage(const BeamOptions& options, std::span<const Card> stock, Trail& trail, Budget& budget)
    : options_(options),
      has_stock_(!stock.empty()),
      trail_(trail),
      budget_(budget),
      pool_(options.profile, stock),
      candidates_(options.width),
      exits_(options.width * kExitsPerWidth),
      visited_(std::bit_ceil(options.width * kVisitedPerWidth)) {}

std::optional<Trail::Step> Stage::search(std::vector<Node> entries) {
  std::ranges::stable_sort(entries, {}, &Node::depth);
  auto entry = entries.begin();
  for (int depth = entry->depth; depth <= options_.max_moves; ++depth) {
    for (; entry != entries.end() && entry->depth == depth; ++entry) admit(*entry);

    for (uint32_t index = 0; index < layer_.size(); ++index) {
      const Node& node = layer_[index];
      if (!has_stock_ && node.table_size == 0) return node.step;
      if (out_of_memory() || !budget_.spend()) return std::nullopt;
      if (has_stock_) offer_exit(node);
      expand(index);
    }
    advance();

    const bool stalled = layer_.empty() || depth >= best_depth_ + options_.patience * (has_stock_ ? 1 : 3);
    if (stalled && entry == entries.end()) break;
  }
  return std::nullopt;
}

std::vector<Node> Stage::exits() {
  std::vector<Node> exits = exits_.best();
  if (options_.relaxed) return exits;
  for (Node& node : exits)
    for (int index = 0; index < kColumns; ++index)
      if (pool_[node.columns[index]].empty()) node.step = trail_.add(node.step, *fill_column(node, index));
  return exits;
}

void Stage::admit(const Node& entry) {
  if (first_visit(Survey(entry, pool_).hash)) layer_.push_back(entry);
}

void Stage::expand(uint32_t parent) {
  const Node& node = layer_[parent];
  const Survey survey(node, pool_);
  const unsigned empties = survey.with_front_rank[0];
  // Without stock one empty column is as good as another.
  const unsigned empty_targets = has_stock_ ? empties : empties & -empties;
  // Under the standard rule, fewer than ten cards can never be dealt on.
  const bool may_complete_run = !has_stock_ || options_.relaxed || node.table_size >= kRunLength + kColumns;

  for (int source = 0; source < kColumns; ++source) {
    const Column from = pool_[node.columns[source]];
    if (from.empty()) continue;
    unsigned targets = from.piles > 1 ? empty_targets : 0;
    for (int count = 1; count <= from.length; ++count)
      targets |= survey.with_front_rank[rank_of(from.front) + count];

    for (; targets; targets &= targets - 1) {
      const int target = std::countr_zero(targets);
      const Column to = pool_[node.columns[target]];
      const int count = to.empty() ? from.length : rank_of(to.front) - rank_of(from.front);
      const Card head = Card(from.front + count - 1);
      const bool completes_run = pool_.completes_run(node.columns[target], head, count);
      if (completes_run && !may_complete_run) continue;

      const ColumnId source_id = pool_.take(node.columns[source], count);
      const ColumnId target_id = pool_.put(node.columns[target], head, count);
      const Column &left = pool_[source_id], &grown = pool_[target_id];
      const CardSet fronts = survey.fronts.without(set_of(from.front) | set_of(to.front)) |
                             set_of(left.front) | set_of(grown.front);
      const CardSet heads = survey.heads.without(set_of(from.head) | set_of(to.head)) |
                            set_of(left.head) | set_of(grown.head);
      const int cost = survey.cost - from.cost - to.cost + left.cost + grown.cost +
                       pool_.evaluation().mobility(fronts & ~kNoCard, heads & ~kNoCard, fronts & kNoCard);
      if (!candidates_.admits(cost)) continue;
      if (!first_visit(survey.hash - from.hash - to.hash + left.hash + grown.hash)) continue;
      candidates_.add({cost, parent, source_id, target_id, shift(source, target, count), completes_run});
    }
  }
}

// Makes the best of the scored moves: their results are the next layer.
void Stage::advance() {
  next_layer_.clear();
  for (const Candidate& candidate : candidates_.best()) {
    Node& node = next_layer_.emplace_back(layer_[candidate.parent]);
    node.columns[candidate.move.source] = candidate.source;
    node.columns[candidate.move.target] = candidate.target;
    node.step = trail_.add(node.step, candidate.move);
    node.table_size -= kRunLength * candidate.completes_run;
    ++node.depth;
    if (!has_stock_) note_progress(candidate.cost, node.depth);
  }
  candidates_.clear();
  layer_.swap(next_layer_);
}

void Stage::offer_exit(const Node& node) {
  const auto deal_cost = [&](const Node& position) {
    int cost = pool_.evaluation().move_cost() * position.depth;
    for (ColumnId id : position.columns) cost += pool_[id].deal_cost;
    return cost;
  };
  Node exit = node;
  exit.cost = deal_cost(node);
  if (!exits_.admits(exit.cost)) return;

  if (!options_.relaxed) {
    Node filled = node;
    for (int index = 0; index < kColumns; ++index)
      if (pool_[filled.columns[index]].empty() && !fill_column(filled, index)) return;
    exit.cost = deal_cost(filled);
    if (!exits_.admits(exit.cost)) return;
  }
  note_progress(exit.cost, node.depth);
  exits_.add(exit);
}

// Makes the move into an empty column that is best for the coming deal.
std::optional<Move> Stage::fill_column(Node& node, int target) {
  std::optional<Candidate> best;
  for (int source = 0; source < kColumns; ++source) {
    const Column from = pool_[node.columns[source]];
    const int count = from.piles > 1 ? from.length : from.length > 1;
    if (!count) continue;
    const ColumnId left = pool_.take(node.columns[source], count);
    const ColumnId grown = pool_.put(node.columns[target], Card(from.front + count - 1), count);
    const int cost = pool_[left].deal_cost + pool_[grown].deal_cost - from.deal_cost;
    if (!best || cost < best->cost) best = {cost, 0, left, grown, shift(source, target, count), false};
  }
  if (!best) return std::nullopt;
  node.columns[best->move.source] = best->source;
  node.columns[target] = best->target;
  ++node.depth;
  return best->move;
}

bool Stage::first_visit(uint64_t hash) {
  uint32_t& slot = visited_[hash & (visited_.size() - 1)];
  const uint32_t tag = uint32_t(hash >> 32);
  if (slot == tag) return false;
  slot = tag;
  return true;
}

void Stage::note_progress(int cost, int depth) {
  if (cost >= best_cost_) return;
  best_cost_ = cost;
  best_depth_ = depth;
}

bool Stage::out_of_memory() const {
  return pool_.size() > ColumnPool::kMaxColumns || trail_.size() > kMaxSteps;
}

}  // namespace spider
