// A game in which whatever card is seen next comes off one pile. To a player that is the same as a
// dealt game, and it lets two copies that go different ways meet the same luck.
#pragma once

#include "../cards/random.hpp"
#include "../player/dealer.hpp"

namespace spider::player {

struct PileGame {
  Table table;
  std::vector<Card> pile;

  PileGame(int suits, bool relaxed, Random& random)
      : table(Dealer(shuffled_deal(suits, random), relaxed).table()), pile(table.unseen_cards()) {
    random.shuffle(pile);
  }

  // Turns a card if one is uncovered, and otherwise deals.
  void show_next() {
    const int column = table.turning_column();
    const std::size_t left = pile.size() - (column >= 0 ? 1 : kColumns);
    column >= 0 ? table.turn(column, pile[left]) : table.deal(&pile[left]);
    pile.resize(left);
  }

  void turn_uncovered_cards() {
    while (table.turning_column() >= 0) show_next();
  }
};

}  // namespace spider::player
