// Values a table on which a card is about to be seen, by trying what it could be.
#pragma once

#include "search.hpp"

namespace spider::player {

struct Look {
  int follow_up;           // layouts searched after each card or row
  int rows;                // stock rows imagined for a deal
  bool every_suit = true;  // or one card stands for its whole rank
};

class SecondLook {
 public:
  explicit SecondLook(const Network& network) : search_(network) {}

  // The chance of winning from a table on which a card is turning, or else is to be dealt on:
  // the mean, over what could appear, of the best ending that a short search then finds.
  float chance_at_new_card(const Table& table, const Look& look) {
    return table.turning_column() >= 0 ? chance_at_turn(table, look) : chance_at_deal(table, look);
  }

  // The same once it has appeared. A completed run can turn a further card; one guess at it has to
  // do.
  float chance_after(Table& table, const Look& look, int seed) {
    for (int column; (column = table.turning_column()) >= 0;) {
      const std::vector<Card> unseen = table.unseen_cards();
      table.turn(column, unseen[mix(seed) % unseen.size()]);
    }
    const std::vector<Ending>& endings =
        search_.run(table, look.follow_up, kLastResort + 5 * look.follow_up);
    return endings.empty() ? 0 : chance_from(best_of(endings).log_odds);
  }

 private:
  static constexpr int kLastResort = 200;  // enough to play out a won ending

  float chance_at_turn(const Table& table, const Look& look) {
    std::array<std::uint8_t, kCardCodes> weights = table.unseen;
    for (int rank = 1; !look.every_suit && rank <= kKing; ++rank) {
      Card chosen = 0;
      for (int i = 0; i < kSuits; ++i) {
        const Card card = make_card(rank, (rank + i) % kSuits);
        if (chosen == 0 && weights[card] > 0) {
          chosen = card;
        } else {
          weights[chosen] += std::exchange(weights[card], 0);
        }
      }
    }
    float total = 0, copies_in_all = 0;
    for (int card = 0; card < kCardCodes; ++card) {
      const float copies = weights[card];
      if (copies == 0) continue;
      Table next = table;
      next.turn(table.turning_column(), static_cast<Card>(card));
      total += copies * chance_after(next, look, card);
      copies_in_all += copies;
    }
    return total / copies_in_all;
  }

  // Every candidate meets the same rows, and the rows use up the unseen cards before any comes
  // again.
  float chance_at_deal(const Table& table, const Look& look) {
    std::vector<Card> unseen = table.unseen_cards();
    Random random(unseen.size() + kPackSize * look.follow_up);
    const int rows_in_a_shuffle = static_cast<int>(unseen.size()) / kColumns;
    float total = 0;
    for (int row = 0; row < look.rows; ++row) {
      if (row % rows_in_a_shuffle == 0) random.shuffle(unseen);
      Table next = table;
      next.deal(&unseen[kColumns * (row % rows_in_a_shuffle)]);
      total += chance_after(next, look, row);
    }
    return total / static_cast<float>(look.rows);
  }

  Search search_;
};

}  // namespace spider::player
