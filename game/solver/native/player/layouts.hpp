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

// Parting a run only to put its tail in a gap is seldom of use, except to fill the gap before a deal.
enum class Moves { kPromising, kIntoGap, kAll };

class Layouts {
 public:
  explicit Layouts(const Network& network) : network_(network), store_(network) {}

  // Forgets every earlier layout.
  Layout start(const Table& table) {
    store_.clear();
    deals_left_ = table.deals_left;
    odds_ = Odds(table);
    Terms terms;
    describe_background(table, [&](Feature feature) { terms.add(network_.embeddings[feature]); });
    background_ = terms.sum();

    Layout layout{.columns = {}, .runs = table.runs, .hash = 0};
    for (int index = 0; index < kColumns; ++index) {
      layout.columns[index] = store_.add(table.columns[index]);
      layout.hash += mix(store_[layout.columns[index]].hash);
    }
    return layout;
  }

  const Column& column(const Layout& layout, int index) const { return store_[layout.columns[index]].column; }

  void list_moves(const Layout& layout, Moves wanted, std::vector<Move>& moves) const {
    moves.clear();
    std::array<unsigned, kKing + 2> columns_by_front{};
    int gap = -1;  // one gap is as good as another
    for (int index = kColumns - 1; index >= 0; --index) {
      const Column& target = column(layout, index);
      if (target.is_gap()) {
        gap = index;
      } else if (wanted != Moves::kIntoGap) {
        columns_by_front[rank_of(target.front())] |= 1u << index;
      }
    }
    for (int source = 0; source < kColumns; ++source) {
      const ColumnStore::Entry& entry = store_[layout.columns[source]];
      for (int count = 1; count <= entry.front_run; ++count) {
        const auto add = [&](int target) { moves.push_back(shift(source, target, count)); };
        unsigned targets = columns_by_front[rank_of(entry.column.front()) + count];
        for (; targets != 0; targets &= targets - 1) add(std::countr_zero(targets));
        const bool whole_column = count == entry.column.down + entry.column.size;
        if (gap >= 0 && !whole_column && (count == entry.front_run || wanted != Moves::kPromising)) add(gap);
      }
    }
  }

  // A guess at what a move adds to the log-odds, from the card it leaves and the card it lands on.
  float first_impression(const Layout& layout, Move move) const {
    constexpr float kOffSuit = 0.5f, kOutOfOrder = 0.62f, kTurnsCard = 0.9f, kFreesColumn = 0.76f;
    const Column& source = column(layout, move.source);
    const Column& target = column(layout, move.target);
    const int start = source.size - move.count;
    const Card head = source.up[start];
    const auto flaw = [&](Card under) {
      if (under == head + 1) return 0.0f;
      return rank_of(under) == rank_of(head) + 1 ? kOffSuit : kOutOfOrder;
    };
    const float uncovering = source.down > 0 ? kTurnsCard : kFreesColumn;
    return (start > 0 ? flaw(source.up[start - 1]) : uncovering) - (target.is_gap() ? 0 : flaw(target.front()));
  }

  Layout after(Layout layout, Move move) {
    const Card head = column(layout, move.source).front() + move.count - 1;
    replace(layout, move.source, store_.without_front(layout.columns[move.source], move.count));
    int target = store_.with_run(layout.columns[move.target], head, move.count);
    if (store_[target].front_run == kRanks) {
      target = store_.without_front(target, kRanks);
      ++layout.runs;
    }
    replace(layout, move.target, target);
    return layout;
  }

  Appraisal appraise(const Layout& layout) const {
    Terms terms;
    terms.add(background_);
    Outline all;
    for (const int id : layout.columns) {
      terms.add(store_[id].embedding);
      all.add(store_[id].outline);
    }
    describe_columns_together(all, odds_, deals_left_, layout.runs,
                              [&](Feature feature) { terms.add(network_.embeddings[feature]); });
    const StageLayers& stage = network_.stages[deals_left_];
    const Hidden hidden = stage.hidden(activated(terms.sum()));
    const bool turning = all.turning > 0;
    return {.to_move = turning ? 0 : dot(hidden, stage.outputs[kToMove]),
            .to_new_card = dot(hidden, stage.outputs[turning ? kToTurn : kToDeal]),
            .gaps = all.gaps,
            .runs_on_table = all.runs,
            .turning = turning};
  }

 private:
  void replace(Layout& layout, int index, int id) const {
    layout.hash += mix(store_[id].hash) - mix(store_[layout.columns[index]].hash);
    layout.columns[index] = id;
  }

  const Network& network_;
  ColumnStore store_;
  int deals_left_ = 0;
  Odds odds_;
  Embedding background_{};
};

}  // namespace spider::player
