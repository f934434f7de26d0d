// Whole games: the player plans from the dealer's table, and the dealer plays the moves.
#pragma once

#include "dealer.hpp"
#include "player.hpp"

namespace spider::player {

struct Game {
  std::vector<Move> moves;
  float progress = 0;     // 1 for a win
  float mean_chance = 0;  // of winning, as the player saw it at each of its choices
};

inline Game play_game(Player& player, Dealer dealer, const Effort& effort) {
  Game game;
  int choices = 0;
  // Each plan shows a card or completes a run, so this ends.
  while (!dealer.table().is_won()) {
    const Plan plan = player.plan(dealer.table(), effort);
    game.mean_chance += (plan.chance - game.mean_chance) / static_cast<float>(++choices);
    if (plan.moves.empty()) break;
    for (const Move move : plan.moves) dealer.play(move);
    game.moves.insert(game.moves.end(), plan.moves.begin(), plan.moves.end());
  }
  game.progress = progress_of(dealer.table());
  return game;
}

}  // namespace spider::player
