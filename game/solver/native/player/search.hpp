// Best-first search of the moves that can be made before the next new card is seen.
#pragma once

#include <functional>

#include "detours.hpp"
#include "novelty.hpp"
#include "steps.hpp"

namespace spider::player {

// A place where a plan may stop.
struct Ending {
  enum Kind { kTurn, kDeal, kRun, kWin };

  Kind kind;
  int node;
  int moves;  // by the way that the search came
  float log_odds;
  float merit;  // the log-odds less the cost of the moves

  bool shows_card() const { return kind == kTurn || kind == kDeal; }
};

// A liking for plans that a person can follow.
struct Brevity {
  float cost = 0;                                 // in log-odds, of each move past the first few
  int longest = std::numeric_limits<int>::max();  // a longer plan is the last resort

  // `moves` leaves out a deal, so there must be room for one more.
  float toll(int moves) const {
    constexpr int kFree = 7;
    constexpr float kTooLong = 50;
    return cost * static_cast<float>(std::max(0, moves - kFree)) + (moves < longest ? 0 : kTooLong);
  }
};

class Search {
 public:
  explicit Search(const Network& network) : layouts_(network) {}

  // The endings among about `budget` layouts. If there are none, it tries again with every move
  // and up to `last_resort` layouts. The endings last until the next call.
  std::vector<Ending>& run(const Table& table, int budget, int last_resort, Brevity brevity = {}) {
    table_ = table;
    brevity_ = brevity;
    explore(budget, budget, Moves::kPromising);
    if (endings_.empty() && last_resort > 0) explore(budget, last_resort, Moves::kAll);
    return endings_;
  }

  std::uint64_t hash_at(const Ending& ending) const { return nodes_[ending.node].layout.hash; }

  // The same for endings that differ only in which runs lie on which.
  std::uint64_t stairs_at(const Ending& ending) const {
    return layouts_.outline(nodes_[ending.node].layout).stairs_hash;
  }

  int size() const { return static_cast<int>(nodes_.size()); }

  int turning_column_at(const Ending& ending) const {
    for (int index = 0; index < kColumns; ++index) {
      if (layouts_.column(nodes_[ending.node].layout, index).is_turning()) return index;
    }
    return -1;
  }

  // The table at an ending, before the card is turned or the stock dealt.
  Table table_at(const Ending& ending) const { return table_at(ending.node); }

  Table table_at(int node) const {
    const Layout& layout = nodes_[node].layout;
    Table table = table_;
    table.runs = layout.runs;
    for (int index = 0; index < kColumns; ++index)
      table.columns[index] = layouts_.column(layout, index);
    return table;
  }

  // The moves to an ending, less the detours by which the search came to it.
  Line route_to(const Ending& ending) {
    Line route;
    retrace(ending.node, route);
    route = Detours::removed(table_, route);
    if (ending.kind == Ending::kDeal) route.push_back(spider::kDeal);
    return route;
  }

  // Completed or not.
  int runs_at(const Ending& ending) const {
    return nodes_[ending.node].appraisal.runs_on_table + nodes_[ending.node].layout.runs;
  }

 private:
  // All in log-odds.
  static constexpr float kWon = 30;
  static constexpr float kMoveCost = 0.0007f;

  struct Node {
    Layout layout;
    Appraisal appraisal{};
    int parent = 0;
    std::uint8_t returned = 0;  // by the last step, whose move is in `past`
    int depth = 0, moves = 0;   // in steps, and in real moves
    Past past{};
    float surprise = 0;  // how unlikely the moves to it were
  };

  // One node's steps. Only the best of them waits in the heap, which keeps that small.
  struct Queue {
    float promise;
    int from, first, end;

    // No two are level, or each standard library would take them in an order of its own.
    bool operator<(const Queue& other) const {
      return promise < other.promise || (promise == other.promise && first > other.first);
    }
  };

  // Stops `budget` layouts after the first ending, or at `most`.
  void explore(int budget, int most, Moves wanted) {
    nodes_.clear();
    index_.clear();
    steps_.clear();
    frontier_.clear();
    endings_.clear();
    with_gaps_.clear();
    novelty_.reset(most);
    won_ = false;

    open(add({.layout = layouts_.start(table_)}), wanted);
    while (!frontier_.empty() && !won_ && std::ssize(nodes_) < most) {
      if (!endings_.empty() && std::ssize(nodes_) >= endings_[0].node + budget) break;
      std::pop_heap(frontier_.begin(), frontier_.end());
      const Queue queue = frontier_.back();
      frontier_.pop_back();
      const Step step = steps_[queue.first];
      enqueue(queue.from, queue.first + 1, queue.end);
      const int known = static_cast<int>(nodes_.size());
      const int node = follow(queue.from, step.manoeuvre, step.surprise);
      if (node == known && !nodes_[node].appraisal.turning) open(node, wanted);
    }
    if (table_.deals_left == 0 && endings_.empty()) end_at_completed_runs();
    if (table_.deals_left > 0 && !table_.relaxed) fill_gaps_of_best(1 + budget / 400);
  }

  // Queues the steps of the node added last. Where they lead is valued only if their turn comes,
  // which for most it never does.
  void open(int id, Moves wanted) {
    with_avx2_if_present([&] { queue_steps(id, wanted); });
  }

  SPIDER_INLINE void queue_steps(int id, Moves wanted) {
    const Node& node = nodes_[id];
    if (node.appraisal.gaps > 0)
      with_gaps_.emplace_back(
          node.appraisal.to_move - brevity_.toll(node.moves + node.appraisal.gaps), id);
    const int first = static_cast<int>(steps_.size());
    list_steps(layouts_, node.layout, latest_, node.past, wanted, steps_);
    const float promise = promise_of(node);
    for (Step& step : std::span(steps_).subspan(first)) step.promise += promise;
    enqueue(id, first, static_cast<int>(steps_.size()));
  }

  float promise_of(const Node& node) {
    using namespace steering;
    const Appraisal& appraisal = node.appraisal;
    return appraisal.to_move + kDealValueShare * appraisal.to_new_card -
           kDepthCost * static_cast<float>(node.depth) -
           kUntidinessCost * static_cast<float>(appraisal.runs_on_table) -
           kPastSurpriseCost * node.surprise - brevity_.toll(node.moves) -
           novelty_.toll(latest_, layouts_.hash(node.layout, node.past.last.source),
                         layouts_.hash(node.layout, node.past.last.target));
  }

  void enqueue(int from, int first, int end) {
    if (first == end) return;
    std::swap(steps_[first],
              *std::ranges::max_element(&steps_[first], steps_.data() + end, {}, &Step::promise));
    frontier_.push_back({steps_[first].promise, from, first, end});
    std::push_heap(frontier_.begin(), frontier_.end());
  }

  // The node that a step leads to, added if it is new; -1 if the stock could never be dealt there.
  int follow(int from, Manoeuvre manoeuvre, float surprise = 0) {
    const Node& parent = nodes_[from];
    const Move move = manoeuvre.move;
    // A single move can be looked up without being made.
    if (!manoeuvre.returned && move.count <= layouts_.front(parent.layout, move.source).run) {
      const int known = index_.find(layouts_.hash_after(parent.layout, move));
      if (known != HashIndex::kAbsent) return known;
    }
    made_.clear();
    const Layout next = Mover(layouts_, parent.layout, made_).after(manoeuvre);
    if (const int known = index_.find(next.hash); known != HashIndex::kAbsent) return known;
    if (too_few_cards_to_deal(next)) return -1;
    return add({.layout = next,
                .parent = from,
                .returned = manoeuvre.returned,
                .depth = parent.depth + 1,
                .moves = parent.moves + static_cast<int>(made_.size()),
                .past = layouts_.past_after(parent.layout, parent.past, move),
                .surprise = parent.surprise + surprise});
  }

  void retrace(int id, Line& route) {
    if (id == 0) return;
    const Node& node = nodes_[id];
    retrace(node.parent, route);
    Mover(layouts_, nodes_[node.parent].layout, route).after({node.past.last, node.returned});
  }

  int add(Node node) {
    const int id = static_cast<int>(nodes_.size());
    const Appraisal appraisal = node.appraisal =
        layouts_.appraise(node.layout, latest_ = layouts_.outline(node.layout));
    nodes_.push_back(node);
    index_.insert(node.layout.hash, id);
    if (node.layout.runs == kRunsToWin) {
      won_ = true;
      end_at(id, Ending::kWin, kWon);
    } else if (appraisal.turning) {
      end_at(id, Ending::kTurn, appraisal.to_new_card);
    } else if (table_.deals_left > 0 && (table_.relaxed || appraisal.gaps == 0)) {
      end_at(id, Ending::kDeal, appraisal.to_new_card);
    }
    return id;
  }

  void end_at(int node, Ending::Kind kind, float log_odds) {
    const int moves = nodes_[node].moves;
    endings_.push_back(
        {kind, node, moves, log_odds, log_odds - kMoveCost * static_cast<float>(moves)});
  }

  bool too_few_cards_to_deal(const Layout& layout) const {
    const int on_table = kPackSize - kColumns * table_.deals_left - kRanks * layout.runs;
    return table_.deals_left > 0 && !table_.relaxed && on_table < kColumns;
  }

  // With no new card in reach, a completed run is still progress that can't go round in circles.
  void end_at_completed_runs() {
    for (int node = 0; node < std::ssize(nodes_); ++node) {
      if (nodes_[node].layout.runs > table_.runs)
        end_at(node, Ending::kRun, nodes_[node].appraisal.to_move);
    }
  }

  // Filling a gap makes a layout look worse, so the best-first order would seldom come to a deal.
  void fill_gaps_of_best(int count) {
    count = std::min(count, static_cast<int>(with_gaps_.size()));
    std::ranges::partial_sort(with_gaps_, with_gaps_.begin() + count, std::greater{});
    for (int i = 0; i < count; ++i) {
      int node = with_gaps_[i].second;
      while (node >= 0 && nodes_[node].appraisal.gaps > 0) node = fill_one_gap(node);
    }
  }

  // The best node to deal on among those with one gap fewer, or -1.
  int fill_one_gap(int from) {
    int best = -1;
    for (const Move move : layouts_.moves(nodes_[from].layout, Moves::kIntoGap)) {
      const int node = follow(from, {move});
      if (node < 0 || nodes_[node].appraisal.turning) continue;
      if (best < 0 || nodes_[node].appraisal.to_new_card > nodes_[best].appraisal.to_new_card)
        best = node;
    }
    return best;
  }

  Layouts layouts_;
  Table table_;
  Brevity brevity_;
  bool won_ = false;
  Outline latest_;  // of the node added last
  std::vector<Node> nodes_;
  HashIndex index_;
  Novelty novelty_;
  Line made_;                                     // by the latest step
  std::vector<Step> steps_;                       // those not yet taken, node by node
  std::vector<Queue> frontier_;                   // a heap
  std::vector<std::pair<float, int>> with_gaps_;  // log-odds and node
  std::vector<Ending> endings_;
};

inline const Ending& best_of(const std::vector<Ending>& endings) {
  return *std::ranges::max_element(endings, {}, &Ending::merit);
}

}  // namespace spider::player
