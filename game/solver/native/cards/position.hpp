// A position and the complete rules, with nothing pruned.
#pragma once

#include <array>
#include <span>

#include "card.hpp"

namespace spider {

// A position as it arrives from outside: not yet checked. Columns end with their front card.
struct Layout {
  std::vector<std::vector<int>> down, up;
  std::vector<int> stock;
  int runs = 0;
};

Layout opening_of(const Deal& deal);

class Position {
 public:
  // Throws std::invalid_argument, naming the fault, if the layout is not a position of Spider.
  explicit Position(const Layout& layout);

  Layout layout() const;

  std::span<const Card> column(int index) const {
    return {cards_.data() + start(index), cards_.data() + ends_[index]};
  }
  int face_down(int index) const { return face_down_[index]; }
  std::span<const Card> stock() const { return {cards_.data() + table_size(), stock_size_}; }
  int table_size() const { return ends_.back(); }
  int runs() const { return runs_; }
  bool won() const { return runs_ == kRunsToWin; }

  // How many suits are still in play.
  int suits() const;

  // Replaces the contents of `moves`, so that a search can reuse the storage.
  void legal_moves(bool relaxed, std::vector<Move>& moves) const;

  // The move must be legal.
  void play(Move move);

  bool operator==(const Position&) const = default;

 private:
  int start(int index) const { return index ? ends_[index - 1] : 0; }
  int front_run(int index) const;
  void transfer(int source, int target, int count);
  void turn_front(int index);
  void remove_complete_run(int index);

  std::array<Card, kPackSize> cards_{};  // the columns from left to right, then the stock
  std::array<uint8_t, kColumns> ends_{}, face_down_{};
  uint8_t stock_size_ = 0, runs_ = 0;
};

}  // namespace spider
