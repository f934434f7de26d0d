#include "stage.hpp"

#include <utility>

#include "survey.hpp"

namespace spider {
namespace {

constexpr size_t kVisitedPerWidth = 64, kVisitedPerExit = 2, kShapesPerWidth = 16;
constexpr size_t kMaxSteps = 10'000'000;  // 80 MB

// A stage ends after so many layers without a better position.
constexpr int kPatience = 5, kEndgamePatience = 15;

}  // namespace

Stage::Stage(const BeamOptions& options, std::span<const Card> stock, Trail& trail, Budget& budget)
    : options_(options),
      has_stock_(!stock.empty()),
      trail_(trail),
      budget_(budget),
      pool_(Evaluation(options.profile, stock, options.suits)),
      candidates_(options.width),
      exits_(options.exits),
      visited_(options.width * kVisitedPerWidth + options.exits * kVisitedPerExit),
      crowding_(options.width * kShapesPerWidth, options.crowding_toll) {}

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

    const bool stalled =
        layer_.empty() || depth >= best_depth_ + (has_stock_ ? kPatience : kEndgamePatience);
    if (stalled && entry == entries.end()) break;
  }
  return std::nullopt;
}

std::vector<Node> Stage::exits() {
  std::vector<Node> exits = exits_.best();
  if (options_.relaxed) return exits;
  for (Node& node : exits)
    for (int index = 0; index < kColumns; ++index)
      if (pool_[node.columns[index]].empty())
        node.step = trail_.add(node.step, *fill_column(node, index));
  return exits;
}

void Stage::admit(const Node& entry) {
  if (visited_.insert(Survey(entry.columns, pool_).hash())) layer_.push_back(entry);
}

void Stage::expand(uint32_t parent) {
  const Node& node = layer_[parent];
  const Survey survey(node.columns, pool_);
  // Under the standard rule, fewer than ten cards can never be dealt on.
  const bool may_complete_run =
      !has_stock_ || options_.relaxed || node.table_size >= kRanks + kColumns;

  MoveList moves;
  survey.list_moves(moves, has_stock_, options_.every_split);
  for (size_t index = 0; index < moves.size(); ++index) {
    const Move move = moves[index];
    const ColumnId source = node.columns[move.source], target = node.columns[move.target];
    const Card head = Card(pool_[source].front + move.count - 1);
    const bool completes_run = pool_.completes_run(target, head, move.count);
    if (completes_run && !may_complete_run) continue;

    const Change change{source, target, pool_.take(source, move.count),
                        pool_.put(target, head, move.count)};
    const int cost = survey.cost_after(change);
    const Candidate candidate{cost, parent,       change.new_source, change.new_target,
                              move, completes_run};
    // Always written and sometimes kept, because a branch here would be unpredictable.
    batch_[batch_size_] = {candidate, survey.shape_after(change), survey.hash_after(change)};
    batch_size_ += candidates_.admits(cost);
  }
  if (batch_size_ >= kBatchSize) sift_batch();
}

// Looking positions up in batches lets their cache misses overlap.
void Stage::sift_batch() {
  const auto batch = std::span(batch_).first(std::exchange(batch_size_, 0));
  for (const Arrival& arrival : batch) visited_.prefetch(arrival.hash);
  for (auto& [candidate, shape, hash] : batch) {
    if (!visited_.insert(hash)) continue;
    candidate.cost += crowding_.join(shape);
    if (candidates_.admits(candidate.cost)) candidates_.add(candidate);
  }
}

// Makes the best of the scored moves: their results are the next layer.
void Stage::advance() {
  sift_batch();
  next_layer_.clear();
  for (const Candidate& candidate : candidates_.best()) {
    Node& node = next_layer_.emplace_back(layer_[candidate.parent]);
    node.columns[candidate.move.source] = candidate.source;
    node.columns[candidate.move.target] = candidate.target;
    node.step = trail_.add(node.step, candidate.move);
    node.table_size -= kRanks * candidate.completes_run;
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
    if (!best || cost < best->cost)
      best = {cost, 0, left, grown, shift(source, target, count), false};
  }
  if (!best) return std::nullopt;
  node.columns[best->move.source] = best->source;
  node.columns[target] = best->target;
  ++node.depth;
  return best->move;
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
