// Plays a game against a shuffle and turns it into examples with TD(lambda) targets.
#pragma once

#include "../player/search.hpp"
#include "learner.hpp"
#include "luck.hpp"
#include "move_learner.hpp"

namespace spider::player {

struct Schedule {
  int suits;
  int budget;         // layouts searched for each choice
  float lambda;       // how far a target looks past the next estimate
  float consolation;  // the reward for a lost game that got nearly to the end; a win earns 1
  int handicapped;    // the percentage of games that begin with hasty play
};

class SelfPlay {
 public:
  // The network's embeddings must not change while this lasts, because the search caches their
  // sums.
  SelfPlay(const Network& network, MoveLearner& move_learner, const Schedule& schedule,
           Random& random)
      : search_(network),
        probe_(network),
        luck_(network),
        move_learner_(move_learner),
        schedule_(schedule),
        random_(random) {}

  // Adds a game's examples, and returns whether it was won.
  bool play(std::vector<Example>& examples) {
    PileGame game(schedule_.suits, random_.below(kRelaxedOneIn) == 0, random_);
    if (int(random_.below(100)) < schedule_.handicapped) begin_hastily(game);
    std::vector<Choice> choices;
    std::vector<Example> guides;
    for (bool over = false; !over;) {
      const std::vector<Ending>& endings = search(game.table);
      Choice choice{.estimate = estimate(game.table, endings), .first_example = examples.size()};
      if (!choices.empty() && choices.back().has_rival) examples.back().lead += choice.estimate;
      add_guide_example(guides);
      over = endings.empty() || game.table.is_won();
      if (!over) advance(game, endings, choice, examples);
      choices.push_back(choice);
    }
    set_targets(choices, examples);
    std::ranges::move(guides, std::back_inserter(examples));
    return game.table.is_won();
  }

 private:
  static constexpr int kRelaxedOneIn = 16, kRouteOneIn = 12, kSmallSearchOneIn = 4;
  static constexpr int kHastyBudget = 12, kHastyLastResort = 200, kEarlyDealOneIn = 2;
  static constexpr float kRivalSpread = 0.4f;  // in log-odds

  struct Choice {
    float estimate;
    std::size_t first_example;
    float luck = 0;
    bool has_rival = false;
  };

  const std::vector<Ending>& search(const Table& table) {
    return search_.run(table, schedule_.budget, 5 * schedule_.budget);
  }

  // A player that nearly always wins seldom meets the tables on which games are lost. So it takes
  // over, after one to four deals, from one that often deals too soon.
  void begin_hastily(PileGame& game) {
    const int deals_left = 1 + int(random_.below(kStockRows - 1));
    while (game.table.deals_left > deals_left) {
      const std::vector<Ending>& endings = search_.run(game.table, kHastyBudget, kHastyLastResort);
      if (endings.empty()) return;
      const bool deals_early = random_.below(kEarlyDealOneIn) == 0;
      const Ending chosen = std::ranges::max(endings, {}, [&](const Ending& ending) {
        return std::pair(deals_early && ending.kind == Ending::kDeal, ending.merit);
      });
      go_to(chosen, game);
    }
  }

  float estimate(const Table& table, const std::vector<Ending>& endings) const {
    return endings.empty() ? schedule_.consolation * progress_of(table)
                           : chance_from(best_of(endings).log_odds);
  }

  // Teaches the value that guides the search: what a short search finds from each of two layouts
  // that this one met.
  void add_guide_example(std::vector<Example>& guides) {
    if (search_.size() < schedule_.budget / 2 && random_.below(kSmallSearchOneIn) > 0) return;
    const Table one = search_.table_at(random_.below(2) ? 0 : int(random_.below(search_.size())));
    const Table other = search_.table_at(int(random_.below(search_.size())));
    if (one.turning_column() >= 0 || other.turning_column() >= 0) return;
    const auto found_from = [&](const Table& table) {
      return estimate(table, probe_.run(table, schedule_.budget / 3, schedule_.budget));
    };
    const float found = found_from(one);
    guides.push_back(
        {Sample(one, kToMove), found, Sample(other, kToMove), found - found_from(other)});
  }

  // Returns the luck of the card or row that it meets.
  float go_to(const Ending& ending, PileGame& game) {
    game.table = search_.table_at(ending);
    const float luck = ending.shows_card() ? luck_.of_next(game) : 0;
    if (ending.shows_card()) game.show_next();
    game.turn_uncovered_cards();
    return luck;
  }

  Sample sample_at(const Ending& ending) const {
    return {search_.table_at(ending), ending.kind == Ending::kTurn ? kToTurn : kToDeal};
  }

  // Follows the best ending, and adds its example.
  void advance(PileGame& game, const std::vector<Ending>& endings, Choice& choice,
               std::vector<Example>& examples) {
    const Ending& best = best_of(endings);
    if (random_.next() % kRouteOneIn == 0) move_learner_.learn(game.table, search_.route_to(best));
    PileGame other_game = game;
    choice.luck = go_to(best, game);
    if (!best.shows_card()) return;
    examples.push_back({sample_at(best)});

    const Ending* rival = pick_rival(endings, best);
    if (rival == nullptr) return;
    examples.back().rival = sample_at(*rival);
    const float rival_luck = go_to(*rival, other_game);
    examples.back().lead =
        rival_luck - choice.luck - estimate(other_game.table, search(other_game.table));
    choice.has_rival = true;
  }

  // One of the better endings, by chance.
  const Ending* pick_rival(const std::vector<Ending>& endings, const Ending& best) {
    const Ending* rival = nullptr;
    float highest = 0;
    for (const Ending& ending : endings) {
      const float merit = ending.merit + kRivalSpread * signed_fraction(random_.next());
      if (&ending != &best && (rival == nullptr || merit > highest)) {
        rival = &ending;
        highest = merit;
      }
    }
    return rival;
  }

  void set_targets(const std::vector<Choice>& choices, std::vector<Example>& examples) const {
    float target = choices.back().estimate;
    std::size_t unlabelled = examples.size();
    for (auto choice = choices.rbegin(); choice != choices.rend(); ++choice) {
      target -= choice->luck;
      while (unlabelled > choice->first_example) examples[--unlabelled].target = target;
      target = std::lerp(choice->estimate, target, schedule_.lambda);
    }
  }

  Search search_, probe_;
  Luck luck_;
  MoveLearner& move_learner_;
  Schedule schedule_;
  Random& random_;
};

}  // namespace spider::player
