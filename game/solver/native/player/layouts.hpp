// The layouts that visible moves can make of one table: their moves, hashes and values.
#pragma once

#include "columns.hpp"

namespace spider::player {

struct Layout {
  std::array<int, kColumns> columns;  // in the ColumnStore
  int runs;
  std::uint64_t hash;  // the same for every order of the columns
};

struct Appraisal {
  float to_move = 0;      // log-odds of winning with more moves to make; unset when turning
  float to_new_card = 0;  // the same if the card turns, or the stock is dealt, now
  int gaps = 0;
  int runs_on_table = 0;
  bool turning = false;
};

// Gaps have rank 0.
struct FrontRanks {
  std::array<std::uint16_t, 16> columns{};  // the set that has each rank in front
  RankSet all = 0;
};

// Parting a run only to put its tail in a gap is seldom of use, except to fill the gap before a
// deal.
enum class Moves { kPromising, kIntoGap, kAll };

class MoveList {
 public:
  static constexpr int kMost = kColumns * (kColumns + kRanks);

  MoveList() {}  // leaves the moves unset
  void add(Move move, bool keep = true) {
    moves_[size_] = move;
    size_ += keep;
  }
  const Move* begin() const { return moves_; }
  const Move* end() const { return moves_ + size_; }

 private:
  union {
    Move moves_[kMost];
  };
  int size_ = 0;
};

class Layouts {
 public:
  explicit Layouts(const Network& network) : network_(network), store_(network) {}

  // Forgets every earlier layout.
  Layout start(const Table& table) {
    store_.forget_if_full();
    deals_left_ = table.deals_left;
    odds_ = Odds(table);
    background_ = {};
    describe_background(table, odds_,
                        [&](Feature feature) { background_.add(network_.embeddings[feature]); });

    Layout layout{.columns = {}, .runs = table.runs, .hash = 0};
    for (int index = 0; index < kColumns; ++index) {
      layout.columns[index] = store_.add(table.columns[index]);
      layout.hash += store_[layout.columns[index]].mixed_hash;
    }
    return layout;
  }

  const Column& column(const Layout& layout, int index) const {
    return store_[layout.columns[index]].column;
  }

  const Front& front(const Layout& layout, int index) const {
    return store_[layout.columns[index]].front;
  }

  int front_rank(const Layout& layout, int index) const {
    return rank_of(front(layout, index).card);
  }

  const Outline& outline(const Layout& layout, int index) const {
    return store_[layout.columns[index]].outline;
  }

  std::uint64_t hash(const Layout& layout, int index) const {
    return store_[layout.columns[index]].mixed_hash;
  }

  // What a move, or the carrying of a stair, takes from its source.
  Front taken(const Layout& layout, Move move) const {
    const Front& from = front(layout, move.source);
    return move.count <= from.run ? from
                                  : from.with_stair_as_run(column(layout, move.source), move.count);
  }

  FrontRanks front_ranks(const Layout& layout) const {
    FrontRanks fronts;
    for (int index = 0; index < kColumns; ++index) {
      fronts.columns[front_rank(layout, index)] |= 1 << index;
      fronts.all |= 1u << front_rank(layout, index);
    }
    return fronts;
  }

  MoveList moves(const Layout& layout, Moves wanted) const {
    const auto [by_rank, ranks] = front_ranks(layout);
    MoveList list;
    const int gap = std::countr_zero(by_rank[0]);  // one gap is as good as another
    for (int source = 0; source < kColumns; ++source) {
      const Front& from = front(layout, source);
      const int rank = rank_of(from.card);
      RankSet counts = wanted == Moves::kIntoGap ? 0 : ranks >> rank & ((2u << from.run) - 2);
      for (; counts != 0; counts &= counts - 1) {
        const int count = std::countr_zero(counts);
        for (unsigned targets = by_rank[rank + count]; targets != 0; targets &= targets - 1)
          list.add(shift(source, std::countr_zero(targets), count));
      }
      if (gap >= kColumns) continue;
      list.add(shift(source, gap, from.run), from.run > 0 && from.footing != kOnFloor);
      for (int count = 1; wanted != Moves::kPromising && count < from.run; ++count)
        list.add(shift(source, gap, count));
    }
    return list;
  }

  Outline outline(const Layout& layout) const {
    Outline all;
    for (const int id : layout.columns) all.add(store_[id].outline);
    return all;
  }

  MoveDescriber describer(const Outline& all, const Past& past) const {
    return {all, past, deals_left_ > 0};
  }

  // The higher, the likelier that a move is on the way to the best ending.
  float score(const MoveDescriber& describer, Move move, const Front& from, const Front& to) const {
    float total = 0;
    describer.describe(move, from, to,
                       [&](Feature feature) { total += network_.move_scores[feature]; });
    return total;
  }

  Past past_after(const Layout& layout, const Past& past, Move move) const {
    return {move,
            std::uint8_t(1 + landing_of(taken(layout, move), front(layout, move.target), move)),
            std::uint16_t(past.columns_used | 1 << move.source | 1 << move.target)};
  }

  // As `after(layout, move).hash`, but stores no column unless a run is completed.
  std::uint64_t hash_after(const Layout& layout, Move move) {
    const int source = layout.columns[move.source], target = layout.columns[move.target];
    if (store_[target].front.run + move.count >= kRanks) return after(layout, move).hash;
    const Card head = store_[source].front.card + move.count - 1;
    return layout.hash - store_[source].mixed_hash - store_[target].mixed_hash +
           mix(store_.hash_without_front(source, move.count)) +
           mix(store_.hash_with_run(target, head, move.count));
  }

  Layout after(Layout layout, Move move) {
    const Card head = front(layout, move.source).card + move.count - 1;
    replace(layout, move.source, store_.without_front(layout.columns[move.source], move.count));
    int target = store_.with_run(layout.columns[move.target], head, move.count);
    if (store_[target].front.run == kRanks) {
      target = store_.without_front(target, kRanks);
      ++layout.runs;
    }
    replace(layout, move.target, target);
    return layout;
  }

  Appraisal appraise(const Layout& layout, const Outline& all) const {
    return with_avx2_if_present([&] { return evaluate(layout, all); });
  }

 private:
  SPIDER_INLINE Appraisal evaluate(const Layout& layout, const Outline& all) const {
    Sum sum = background_;
    const auto add = [&](Feature feature) { sum.add(network_.embeddings[feature]); };
    for (const int id : layout.columns) {
      sum.add(store_[id].sum);
      if (store_[id].outline.stairs > 0) add(clearing_of(store_[id].outline, all));
    }
    describe_columns_together(all, odds_, deals_left_, layout.runs, add);
    const StageLayers& stage = network_.stages[deals_left_];
    const Hidden hidden = stage.hidden(activated(sum.value()));
    const bool turning = all.turning > 0;
    return {.to_move = turning ? 0 : dot(hidden, stage.outputs[kToMove]),
            .to_new_card = dot(hidden, stage.outputs[turning ? kToTurn : kToDeal]),
            .gaps = all.gaps,
            .runs_on_table = all.runs,
            .turning = turning};
  }

  void replace(Layout& layout, int index, int id) const {
    layout.hash += store_[id].mixed_hash - store_[layout.columns[index]].mixed_hash;
    layout.columns[index] = id;
  }

  const Network& network_;
  ColumnStore store_;
  int deals_left_ = 0;
  Odds odds_;
  Sum background_{};
};

}  // namespace spider::player
