// Plays a game against a shuffle and turns it into examples with TD(lambda) targets.
#pragma once

#include "../player/dealer.hpp"
#include "../player/search.hpp"
#include "learner.hpp"

namespace spider::player {

struct Schedule {
  int suits;
  int budget;         // layouts searched for each choice
  float lambda;       // how far a target looks past the next estimate
  float consolation;  // the reward for a lost game that got nearly to the end; a win earns 1
};

// A game in which whatever card is seen next comes off one pile. To a player that is the same as a
// dealt game, and it lets two copies that go different ways meet the same luck.
struct PileGame {
  Table table;
  std::vector<Card> pile;

  PileGame(int suits, Random& random) {
    constexpr int kRelaxedOneIn = 16;
    const Deal deal = shuffled_deal(suits, random);
    table = Dealer(deal, random.next() % kRelaxedOneIn == 0).table();
    pile = table.unseen_cards();
    random.shuffle(pile);
  }

  void go_to(const Search& search, const Ending& ending) {
    table = search.table_at(ending);
    if (ending.kind == Ending::kDeal) {
      table.deal(&pile[pile.size() - kColumns]);
      pile.resize(pile.size() - kColumns);
    }
    for (int column; (column = table.turning_column()) >= 0; pile.pop_back()) table.turn(column, pile.back());
  }
};

class SelfPlay {
 public:
  SelfPlay(const Network& network, const Schedule& schedule, Random& random) : search_(network), schedule_(schedule), random_(random) {}

  // Adds a game's examples, and returns whether it was won.
  bool play(std::vector<Example>& examples) {
    PileGame game(schedule_.suits, random_);
    std::vector<Choice> choices;
    for (bool over = false; !over;) {
      const std::vector<Ending>& endings = search(game.table);
      Choice choice{.estimate = estimate(game.table, endings), .first_example = examples.size()};
      if (!choices.empty() && choices.back().has_rival) examples.back().lead += choice.estimate;
      if (random_.next() % kToMoveOneIn == 0) examples.push_back({Sample(game.table, kToMove)});
      choice.chosen_example = examples.size();
      over = endings.empty() || game.table.is_won();
      if (!over) choice.has_rival = advance(game, endings, examples);
      choices.push_back(choice);
    }
    set_targets(choices, examples);
    return game.table.is_won();
  }

 private:
  static constexpr int kToMoveOneIn = 4;
  static constexpr float kRivalSpread = 0.4f;  // in log-odds

  struct Choice {
    float estimate;
    std::size_t first_example;  // of the table before the choice, if that was sampled
    std::size_t chosen_example = 0;
    bool has_rival = false;
  };

  const std::vector<Ending>& search(const Table& table) { return search_.run(table, schedule_.budget, 5 * schedule_.budget); }

  float estimate(const Table& table, const std::vector<Ending>& endings) const {
    return endings.empty() ? schedule_.consolation * progress_of(table) : chance_from(best_of(endings).log_odds);
  }

  Sample sample_at(const Ending& ending) const {
    return {search_.table_at(ending), ending.kind == Ending::kTurn ? kToTurn : kToDeal};
  }

  // Follows the best ending, and returns whether its example has a rival.
  bool advance(PileGame& game, const std::vector<Ending>& endings, std::vector<Example>& examples) {
    const Ending& best = best_of(endings);
    PileGame other_game = game;
    game.go_to(search_, best);
    if (best.kind != Ending::kTurn && best.kind != Ending::kDeal) return false;
    examples.push_back({sample_at(best)});

    const Ending* rival = pick_rival(endings, best);
    if (rival == nullptr) return false;
    examples.back().rival = sample_at(*rival);
    other_game.go_to(search_, *rival);
    examples.back().lead = -estimate(other_game.table, search(other_game.table));
    return true;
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
      while (unlabelled > choice->chosen_example) examples[--unlabelled].target = target;
      target = std::lerp(choice->estimate, target, schedule_.lambda);
      while (unlabelled > choice->first_example) examples[--unlabelled].target = target;
    }
  }

  Search search_;
  Schedule schedule_;
  Random& random_;
};

}  // namespace spider::player
