// A beam search through one stage of the game: from positions just dealt to the best ones to deal
// on next, or, when the stock is gone, to a win.
#pragma once

#include <array>
#include <optional>

#include "budget.hpp"
#include "column_pool.hpp"
#include "crowding.hpp"
#include "shortlist.hpp"
#include "trail.hpp"
#include "visited.hpp"

namespace spider {

struct Node {
  std::array<ColumnId, kColumns> columns;
  Trail::Step step;
  int16_t depth;       // moves from the start of the search
  int16_t table_size;  // cards
  int cost;
};

struct BeamOptions {
  Profile profile;
  int suits;
  size_t width;  // positions kept at each depth
  size_t exits;  // positions kept to deal on
  int crowding_toll;
  bool relaxed;
  int max_moves;
  bool every_split = false;  // also try breaking a pile where that joins nothing longer
  bool paced = false;        // narrows as it goes, if it would otherwise run out of budget
};

class Stage {
 public:
  Stage(const BeamOptions& options, std::span<const Card> stock, Trail& trail, Budget& budget);

  ColumnPool& pool() { return pool_; }

  // Each entry joins the beam at its own depth. Returns the last step of a win, if there is one.
  std::optional<Trail::Step> search(std::vector<Node> entries);

  // The best positions to deal on, with any empty columns filled as the rule requires.
  std::vector<Node> exits();

 private:
  // A move that has been scored but not made.
  struct Candidate {
    int cost;
    uint32_t parent;
    ColumnId source, target;  // the two columns after the move
    Move move;
    bool completes_run;
  };

  // A candidate that may yet prove to be a repeat.
  struct Arrival {
    Candidate candidate;
    uint32_t shape;
    uint64_t hash;
  };

  static constexpr size_t kBatchSize = 48;

  void admit(const Node& entry);
  void expand(uint32_t parent);
  void sift_batch();
  void advance();
  void offer_exit(const Node& node);
  std::optional<Move> fill_column(Node& node, int target);
  void note_progress(int cost, int depth);
  bool out_of_memory() const;

  const BeamOptions& options_;
  const bool has_stock_;
  Trail& trail_;
  Budget& budget_;
  ColumnPool pool_;
  std::vector<Node> layer_, next_layer_;
  Shortlist<Candidate> candidates_;
  Shortlist<Node> exits_;
  Visited visited_;
  Crowding crowding_;
  std::array<Arrival, kBatchSize + kColumns * kColumns> batch_;
  size_t batch_size_ = 0;
  int best_cost_ = std::numeric_limits<int>::max();
  int best_depth_ = 0;
};

}  // namespace spider
