// The steps that the search could take from a layout, each with a guess at its worth.
#pragma once

#include <limits>

#include "manoeuvres.hpp"
#include "steering.hpp"

namespace spider::player {

struct Step {
  float promise;   // in log-odds
  float surprise;  // how far it scores below the layout's likeliest move
  Manoeuvre manoeuvre;
};

SPIDER_INLINE void list_steps(const Layouts& layouts, const Layout& layout, const Outline& all,
                              const Past& past, Moves wanted, std::vector<Step>& steps) {
  using namespace steering;
  const MoveDescriber describer = layouts.describer(all, past);
  const auto step_for = [&](Move move, const Front& from) {
    const Front& to = layouts.front(layout, move.target);
    const float guess =
        kLeaving[from.footing] * (move.count == from.run) + kLanding[landing_of(from, to, move)];
    return Step{guess, -layouts.score(describer, move, from, to), {move}};
  };

  const std::size_t first = steps.size();
  float least = std::numeric_limits<float>::max();
  for (const Move move : layouts.moves(layout, wanted)) {
    steps.push_back(step_for(move, layouts.front(layout, move.source)));
    least = std::min(least, steps.back().surprise);
  }
  // Only single moves are scored by fitting, so a manoeuvre never counts as likelier than them all.
  Manoeuvres(layouts, layout, all).list([&](Manoeuvre manoeuvre, int moves) {
    const Move move = manoeuvre.move;
    Step step = manoeuvre.returned ? Step{kSwapping, least, manoeuvre}
                                   : step_for(move, layouts.taken(layout, move));
    step.promise -= kManoeuvreMoveCost * static_cast<float>(moves);
    step.surprise = std::max(step.surprise, least);
    steps.push_back(step);
  });
  for (Step& step : std::span(steps).subspan(first))
    step.promise -= kSurpriseCost * (step.surprise -= least);
}

}  // namespace spider::player
