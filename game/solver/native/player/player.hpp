// Chooses a plan: searches, then weighs the best endings by what the unseen cards could be.
#pragma once

#include "search.hpp"

namespace spider::player {

struct Effort {
  int budget;            // layouts searched for each choice
  int last_resort;       // layouts searched before giving up
  int candidates = 1;    // endings weighed against the unseen cards; 1 trusts the network's first look
  int follow_up = 0;     // layouts searched after each card that could appear
  int rows = 0;          // stock rows imagined for a deal
  float noise = 0;        // the most that chance adds to or takes from an ending's log-odds
  std::uint64_t seed = 0;
};

struct Plan {
  std::vector<Move> moves;  // up to the next new card; none if nothing was found
  float chance = 0;         // of winning
};

class Player {
 public:
  explicit Player(const Network& network) : search_(network), follow_up_(network) {}

  Plan plan(const Table& table, const Effort& effort) {
    std::vector<Ending>& endings = search_.run(table, effort.budget, effort.last_resort);
    if (endings.empty()) return {};
    for (Ending& ending : endings) ending.merit += effort.noise * signed_fraction(mix(search_.hash_at(ending) + effort.seed));
    Ending best = best_of(endings);
    if (effort.candidates > 1 && best.kind != Ending::kWin && best.kind != Ending::kRun) {
      best = best_on_reflection(endings, effort);
    }
    return {search_.shortest_route_to(best), chance_from(best.log_odds)};
  }

  // The chance of winning from a table on which a card is turning, or else is to be dealt on:
  // the mean, over what could appear, of the best ending that a short search then finds.
  float chance_at_new_card(const Table& table, const Effort& effort) {
    const bool turning = table.turning_column() >= 0;
    return turning ? chance_at_turn(table, effort) : chance_at_deal(table, effort);
  }

 private:
  static constexpr int kCandidatesOfAKind = 3;
  static constexpr float kFarBehind = 0.7f;    // in log-odds
  static constexpr float kFirstLookShare = 0.3f;

  Ending best_on_reflection(std::vector<Ending>& endings, const Effort& effort) {
    std::ranges::stable_sort(endings, std::greater{}, &Ending::merit);
    std::vector<Ending> candidates;
    std::array<int, kColumns + 1> of_kind{};  // deals, then turns by column, lest near twins crowd the rest out
    for (const Ending& ending : endings) {
      if (std::ssize(candidates) == effort.candidates || ending.merit < endings[0].merit - kFarBehind) break;
      if (++of_kind[1 + search_.table_at(ending).turning_column()] <= kCandidatesOfAKind) candidates.push_back(ending);
    }
    if (candidates.size() == 1) return candidates[0];
    for (Ending& candidate : candidates) {
      const float second_look = log_odds_from(chance_at_new_card(search_.table_at(candidate), effort));
      const float correction = (1 - kFirstLookShare) * (second_look - candidate.log_odds);
      candidate.log_odds += correction;
      candidate.merit += correction;
    }
    return best_of(candidates);
  }

  float chance_at_turn(const Table& table, const Effort& effort) {
    float total = 0, copies_in_all = 0;
    for (int card = 0; card < kCardCodes; ++card) {
      const float copies = table.unseen[card];
      if (copies == 0) continue;
      Table next = table;
      next.turn(table.turning_column(), static_cast<Card>(card));
      total += copies * chance_after(next, effort, card - 1);
      copies_in_all += copies;
    }
    return total / copies_in_all;
  }

  // Every candidate meets the same rows, and the rows use up the unseen cards before any comes again.
  float chance_at_deal(const Table& table, const Effort& effort) {
    std::vector<Card> unseen = table.unseen_cards();
    Random random(unseen.size());
    const int rows_in_a_shuffle = static_cast<int>(unseen.size()) / kColumns;
    float total = 0;
    for (int row = 0; row < effort.rows; ++row) {
      if (row % rows_in_a_shuffle == 0) random.shuffle(unseen);
      Table next = table;
      next.deal(&unseen[kColumns * (row % rows_in_a_shuffle)]);
      total += chance_after(next, effort, row);
    }
    return total / static_cast<float>(effort.rows);
  }

  // A completed run can turn a further card; one guess at it has to do.
  float chance_after(Table& table, const Effort& effort, int seed) {
    for (int column; (column = table.turning_column()) >= 0;) {
      const std::vector<Card> unseen = table.unseen_cards();
      table.turn(column, unseen[mix(seed) % unseen.size()]);
    }
    const std::vector<Ending>& endings = follow_up_.run(table, effort.follow_up, 10 * effort.follow_up);
    return endings.empty() ? 0 : chance_from(best_of(endings).log_odds);
  }

  Search search_, follow_up_;
};

}  // namespace spider::player
