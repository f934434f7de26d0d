// How much better the next card or row leaves a game than the average one would, at the network's
// first look. Luck averages 0, so taking it off a target keeps the target's mean and narrows its
// spread.
#pragma once

#include "../player/layouts.hpp"
#include "pile_game.hpp"

namespace spider::player {

class Luck {
 public:
  explicit Luck(const Network& network) : layouts_(network) {}

  // Of what `show_next` is about to show.
  float of_next(const PileGame& game) {
    return game.table.turning_column() >= 0 ? of_card(game) : of_row(game);
  }

 private:
  static constexpr int kRows = 20;

  // The first card of each rank in the pile stands for the rest.
  float of_card(const PileGame& game) {
    std::array<float, kKing + 1> by_rank{};
    float total = 0;
    for (auto card = game.pile.rbegin(); card != game.pile.rend(); ++card) {
      float& chance = by_rank[rank_of(*card)];
      if (chance == 0) {
        Table next = game.table;
        next.turn(next.turning_column(), *card);
        chance = chance_at(next);
      }
      total += chance;
    }
    return by_rank[rank_of(game.pile.back())] - total / static_cast<float>(game.pile.size());
  }

  float of_row(const PileGame& game) {
    std::vector<Card> pile = game.pile;
    const auto chance_after_row = [&] {
      Table next = game.table;
      next.deal(&pile[pile.size() - kColumns]);
      return chance_at(next);
    };
    float luck = chance_after_row();
    Random random(pile[0] + kCardCodes * pile[1]);
    for (int row = 0; row < kRows; ++row) {
      random.shuffle(pile);
      luck -= chance_after_row() / kRows;
    }
    return luck;
  }

  float chance_at(const Table& table) {
    const Layout layout = layouts_.start(table);
    const Appraisal appraisal = layouts_.appraise(layout, layouts_.outline(layout));
    return chance_from(appraisal.turning ? appraisal.to_new_card : appraisal.to_move);
  }

  Layouts layouts_;
};

}  // namespace spider::player
