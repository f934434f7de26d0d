// Best-first search of the moves that can be made before the next new card is seen.
#pragma once

#include <functional>

#include "layouts.hpp"

// Compiles the search twice where the loader can choose between the copies. Both round alike.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__AVX2__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define SPIDER_USE_AVX2_IF_PRESENT __attribute__((flatten, target_clones("avx2", "default")))
#else
#define SPIDER_USE_AVX2_IF_PRESENT
#endif

namespace spider::player {

// A place where a plan may stop.
struct Ending {
  enum Kind { kTurn, kDeal, kRun, kWin };

  Kind kind;
  int node;
  float log_odds;
  float merit;  // the log-odds less the cost of the moves
};

class Search {
 public:
  explicit Search(const Network& network) : layouts_(network) {}

  // The endings among about `budget` layouts. If there are none, it tries again with every move
  // and up to `last_resort` layouts. The endings last until the next call.
  std::vector<Ending>& run(const Table& table, int budget, int last_resort) {
    table_ = table;
    explore(budget, budget, Moves::kPromising);
    if (endings_.empty() && last_resort > 0) explore(budget, last_resort, Moves::kAll);
    return endings_;
  }

  std::uint64_t hash_at(const Ending& ending) const { return nodes_[ending.node].layout.hash; }

  // The table at an ending, before the card is turned or the stock dealt.
  Table table_at(const Ending& ending) const {
    const Layout& layout = nodes_[ending.node].layout;
    Table table = table_;
    table.runs = layout.runs;
    for (int index = 0; index < kColumns; ++index) table.columns[index] = layouts_.column(layout, index);
    return table;
  }

  // The moves by which the search came to an ending, detours included.
  std::vector<Move> route_to(const Ending& ending) const { return trace(nodes_, ending.node, ending); }

  // The fewest moves to an ending through the layouts that the search met.
  std::vector<Move> shortest_route_to(const Ending& ending) {
    std::vector<Node> reached{nodes_[0]};
    std::vector<bool> visited(nodes_.size());
    visited[0] = true;
    for (int at = 0; ending.node != 0; ++at) {
      const Layout layout = reached[at].layout;
      layouts_.list_moves(layout, Moves::kAll, moves_);
      for (const Move move : moves_) {
        const Layout next = layouts_.after(layout, move);
        const int node = index_.find(next.hash);
        if (node == HashIndex::kAbsent || visited[node] || (nodes_[node].appraisal.turning && node != ending.node)) continue;
        visited[node] = true;
        reached.push_back({.layout = next, .parent = at, .move = move});
        if (node == ending.node) return trace(reached, static_cast<int>(reached.size()) - 1, ending);
      }
    }
    return route_to(ending);
  }

 private:
  // All in log-odds.
  static constexpr float kWon = 30;
  static constexpr float kMoveCost = 0.002f;
  static constexpr float kDepthCost = 0.02f;
  static constexpr float kUntidinessCost = 0.1f;  // for each run on the table, to lead the way where values are level

  struct Node {
    Layout layout;
    Appraisal appraisal{};
    int parent = 0;
    int depth = 0;
    Move move{};
  };

  struct Step {
    float promise;
    int from;
    Move move;
  };

  static std::vector<Move> trace(const std::vector<Node>& tree, int last, const Ending& ending) {
    std::vector<Move> route;
    if (ending.kind == Ending::kDeal) route.push_back(spider::kDeal);
    for (int at = last; at != 0; at = tree[at].parent) route.push_back(tree[at].move);
    std::ranges::reverse(route);
    return route;
  }

  // Stops `budget` layouts after the first ending, or at `most`.
  SPIDER_USE_AVX2_IF_PRESENT void explore(int budget, int most, Moves wanted) {
    nodes_.clear();
    index_.clear();
    frontier_.clear();
    endings_.clear();
    with_gaps_.clear();
    won_ = false;

    open(add({.layout = layouts_.start(table_)}), wanted);
    while (!frontier_.empty() && !won_ && std::ssize(nodes_) < most) {
      if (!endings_.empty() && std::ssize(nodes_) >= endings_[0].node + budget) break;
      std::ranges::pop_heap(frontier_, {}, &Step::promise);
      const Step step = frontier_.back();
      frontier_.pop_back();
      const int known = static_cast<int>(nodes_.size());
      const int node = follow(step.from, step.move);
      if (node == known && !nodes_[node].appraisal.turning) open(node, wanted);
    }
    if (table_.deals_left == 0 && endings_.empty()) end_at_completed_runs();
    if (table_.deals_left > 0 && !table_.relaxed) fill_gaps_of_best(1 + budget / 400);
  }

  // Queues a layout's moves. Where they lead is valued only if their turn comes, which for most it never does.
  void open(int id, Moves wanted) {
    const Node& node = nodes_[id];
    const Appraisal& appraisal = node.appraisal;
    if (appraisal.gaps > 0) with_gaps_.emplace_back(appraisal.to_move, id);
    const float promise = appraisal.to_move - kDepthCost * static_cast<float>(node.depth) -
                          kUntidinessCost * static_cast<float>(appraisal.runs_on_table);
    layouts_.list_moves(node.layout, wanted, moves_);
    for (const Move move : moves_) {
      frontier_.push_back({promise + layouts_.first_impression(node.layout, move), id, move});
      std::ranges::push_heap(frontier_, {}, &Step::promise);
    }
  }

  // The node that a move leads to, added if it is new; -1 if the stock could never be dealt there.
  int follow(int from, Move move) {
    const Layout next = layouts_.after(nodes_[from].layout, move);
    if (too_few_cards_to_deal(next)) return -1;
    const int known = index_.find(next.hash);
    return known != HashIndex::kAbsent ? known : add({.layout = next, .parent = from, .depth = nodes_[from].depth + 1, .move = move});
  }

  int add(Node node) {
    const int id = static_cast<int>(nodes_.size());
    const Appraisal appraisal = node.appraisal = layouts_.appraise(node.layout);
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
    endings_.push_back({kind, node, log_odds, log_odds - kMoveCost * static_cast<float>(nodes_[node].depth)});
  }

  bool too_few_cards_to_deal(const Layout& layout) const {
    const int on_table = kPackSize - kColumns * table_.deals_left - kRanks * layout.runs;
    return table_.deals_left > 0 && !table_.relaxed && on_table < kColumns;
  }

  // With no new card in reach, a completed run is still progress that can't go round in circles.
  void end_at_completed_runs() {
    for (int node = 0; node < std::ssize(nodes_); ++node) {
      if (nodes_[node].layout.runs > table_.runs) end_at(node, Ending::kRun, nodes_[node].appraisal.to_move);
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
    layouts_.list_moves(nodes_[from].layout, Moves::kIntoGap, moves_);
    for (const Move move : moves_) {
      const int node = follow(from, move);
      if (node < 0 || nodes_[node].appraisal.turning) continue;
      if (best < 0 || nodes_[node].appraisal.to_new_card > nodes_[best].appraisal.to_new_card) best = node;
    }
    return best;
  }

  Layouts layouts_;
  Table table_;
  bool won_ = false;
  std::vector<Node> nodes_;
  HashIndex index_;
  std::vector<Step> frontier_;
  std::vector<std::pair<float, int>> with_gaps_;  // log-odds and node
  std::vector<Ending> endings_;
  std::vector<Move> moves_;
};

inline const Ending& best_of(const std::vector<Ending>& endings) {
  return *std::ranges::max_element(endings, {}, &Ending::merit);
}

}  // namespace spider::player
