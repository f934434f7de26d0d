// Fits the move scores to the routes that the search chose: a softmax over each layout's moves, by
// AdaGrad.
#pragma once

#include "../player/layouts.hpp"

namespace spider::player {

class MoveLearner {
 public:
  explicit MoveLearner(Network& network) : scores_(network.move_scores), layouts_(network) {
    squares_.fill(1);
  }

  void learn(const Table& table, std::span<const Move> route) {
    Layout layout = layouts_.start(table);
    Past past;
    for (const Move chosen : route) {
      if (chosen.is_deal()) return;
      learn_move(layout, past, chosen);
      past = layouts_.past_after(layout, past, chosen);
      layout = layouts_.after(layout, chosen);
    }
  }

 private:
  static constexpr float kRate = 0.15f;

  void learn_move(const Layout& layout, const Past& past, Move chosen) {
    const MoveList moves = layouts_.moves(layout, Moves::kPromising);
    if (std::ranges::count(moves, chosen) == 0) return;
    const Outline all = layouts_.outline(layout);
    const MoveDescriber describer = layouts_.describer(all, past);
    std::vector<float> odds;
    float total = 0;
    for (const Move move : moves) {
      const float score = layouts_.score(describer, move, layouts_.front(layout, move.source),
                                         layouts_.front(layout, move.target));
      total += odds.emplace_back(std::exp(score));
    }
    for (int i = 0; const Move move : moves) {
      const float error = odds[i++] / total - (move == chosen);
      describer.describe(move, layouts_.front(layout, move.source),
                         layouts_.front(layout, move.target), [&](Feature feature) {
                           scores_[feature] -=
                               kRate * error / std::sqrt(squares_[feature] += error * error);
                         });
    }
  }

  std::array<float, kMoveFeatures>& scores_;
  std::array<float, kMoveFeatures> squares_;
  Layouts layouts_;
};

}  // namespace spider::player
