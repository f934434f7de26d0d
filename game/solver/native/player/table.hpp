// What a player can see of a game. Nothing here can hold the face of a hidden card.
#pragma once

#include <algorithm>

#include "../cards/card.hpp"

namespace spider::player {

constexpr int kMostFaceDown = 5;  // in one column

struct Column {
  std::uint8_t down = 0;
  std::uint8_t size = 0;  // of `up`
  std::array<Card, kPackSize> up{};

  bool is_gap() const { return size == 0 && down == 0; }
  bool is_turning() const { return size == 0 && down > 0; }
  Card front() const { return up[size - 1]; }
  void push(Card card) { up[size++] = card; }

  // The length of the one-suit run that ends just before `end`.
  int run_before(int end) const {
    int start = end;
    while (start > 0 && (start == end || up[start - 1] == up[start] + 1)) --start;
    return end - start;
  }
  int front_run() const { return run_before(size); }
};

// A table with a turning column is caught between a move and the sight of the card it uncovers.
struct Table {
  std::array<Column, kColumns> columns{};
  std::array<std::uint8_t, kCardCodes> unseen{};  // copies face down or in the stock
  int deals_left = kStockRows;
  int runs = 0;
  bool relaxed = false;

  bool is_won() const { return runs == kRunsToWin; }
  int gaps() const { return static_cast<int>(std::ranges::count_if(columns, &Column::is_gap)); }
  bool can_deal() const { return deals_left > 0 && (relaxed || gaps() == 0); }

  int face_down() const {
    int total = 0;
    for (const Column& column : columns) total += column.down;
    return total;
  }

  std::vector<Card> unseen_cards() const {
    std::vector<Card> cards;
    for (int card = 0; card < kCardCodes; ++card)
      cards.insert(cards.end(), unseen[card], static_cast<Card>(card));
    return cards;
  }

  // The first column whose front card is about to be seen, or -1.
  int turning_column() const {
    for (int index = 0; index < kColumns; ++index) {
      if (columns[index].is_turning()) return index;
    }
    return -1;
  }

  bool allows(Move move) const {
    if (move.is_deal()) return can_deal();
    if (move.source >= kColumns || move.target >= kColumns || move.source == move.target)
      return false;
    const Column& source = columns[move.source];
    const Column& target = columns[move.target];
    if (move.count > source.front_run()) return false;
    return target.is_gap() || rank_of(target.front()) == rank_of(source.front()) + move.count;
  }

  void shift(Move move) {
    Column& source = columns[move.source];
    source.size -= move.count;
    for (int i = 0; i < move.count; ++i) columns[move.target].push(source.up[source.size + i]);
    remove_full_run(columns[move.target]);
  }

  void turn(int column, Card card) {
    --columns[column].down;
    --unseen[card];
    columns[column].push(card);
  }

  void deal(const Card* row) {
    --deals_left;
    for (int index = 0; index < kColumns; ++index) {
      --unseen[row[index]];
      columns[index].push(row[index]);
      remove_full_run(columns[index]);
    }
  }

 private:
  void remove_full_run(Column& column) {
    if (column.front_run() < kRanks) return;
    column.size -= kRanks;
    ++runs;
  }
};

}  // namespace spider::player
