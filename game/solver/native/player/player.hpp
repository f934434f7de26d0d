// Chooses a plan: searches, then weighs the best endings by what the unseen cards could be.
#pragma once

#include "second_look.hpp"

namespace spider::player {

// From 0, where the game is all but won or lost, to 1, where it is even.
inline float stakes_of(float chance) { return 4 * chance * (1 - chance); }

struct Effort {
  int budget;             // layouts searched for each choice
  int last_resort;        // layouts searched before giving up
  int candidates = 1;     // endings given a second look; 1 trusts the network's first
  int follow_up = 0;      // as in `Look`, for the first round
  int rows = 0;           // likewise
  int rounds = 1;         // of second looks, each closer and at fewer
  float full_stakes = 0;  // below these `stakes_of` it makes less effort
  float thrift = 0;       // the share of its chance that the player gives up to save a move
  float noise = 0;        // the most that is randomly added to or taken from an ending's log-odds
  std::uint64_t seed = 0;
  float move_cost = 0;                            // as in `Brevity`
  int longest = std::numeric_limits<int>::max();  // likewise

  Brevity brevity() const { return {move_cost, longest}; }
};

struct Plan {
  std::vector<Move> moves;  // up to the next new card; none if nothing was found
  float chance = 0;         // of winning, on the network's scale
};

class Player {
 public:
  explicit Player(const Network& network) : search_(network), second_look_(network) {}

  Plan plan(const Table& table, Effort effort) {
    if (effort.full_stakes > 0)
      effort = scaled(effort, std::min(1.0f, stakes_at(table, effort) / effort.full_stakes));
    std::vector<Ending> candidates = shortlist(table, effort);
    Look look{effort.follow_up, effort.rows, effort.rounds == 1};
    float margin = kStillInTheRunning;
    for (int round = 0; round < effort.rounds && candidates.size() > 1; ++round) {
      weigh(candidates, look, effort);
      candidates.resize((candidates.size() + 1) / 2);
      std::erase_if(candidates, [least = candidates[0].merit - margin](const Ending& ending) {
        return ending.merit < least;
      });
      look = {5 * look.follow_up / 2, 2 * look.rows};
      margin /= 2;
    }
    return candidates.empty() ? Plan{} : plan_for(candidates[0]);
  }

  // Every candidate, best first, after one second look at each.
  std::vector<Plan> plans(const Table& table, const Effort& effort) {
    std::vector<Ending> candidates = shortlist(table, effort);
    weigh(candidates, {effort.follow_up, effort.rows}, effort);
    std::vector<Plan> plans;
    for (const Ending& ending : candidates) plans.push_back(plan_for(ending));
    return plans;
  }

  float chance_at_new_card(const Table& table, const Effort& effort) {
    return second_look_.chance_at_new_card(table, {effort.follow_up, effort.rows});
  }

 private:
  // In log-odds: at first look, and at second.
  static constexpr float kFarBehind = 0.6f, kStillInTheRunning = 0.25f;
  static constexpr float kMovesForARun = 1.2f;
  static constexpr int kLayoutsForARoute = 50;
  static constexpr float kEarlierLookShare = 0.3f;
  static constexpr float kLeastBudget = 0.12f, kLowStakes = 0.2f, kNoStakes = 0.01f;
  // In log-odds, over the quick search that judges the stakes.
  static constexpr float kGainFromEffort = 0.4f;

  float stakes_at(const Table& table, const Effort& effort) {
    const std::vector<Ending>& endings = search_.run(table, effort.budget / 32 + 1, 0);
    if (endings.empty()) return 1;
    return stakes_of(chance_from(best_of(endings).log_odds + kGainFromEffort));
  }

  // A thin second look is worse than none, so low stakes get fewer looks, and not thinner ones.
  static Effort scaled(Effort effort, float stakes) {
    effort.budget = 1 + static_cast<int>((kLeastBudget + (1 - kLeastBudget) * stakes) *
                                         static_cast<float>(effort.budget));
    if (stakes < kLowStakes) {
      effort.candidates = stakes < kNoStakes ? 1 : (effort.candidates + 1) / 2;
      effort.rounds = 1;
    }
    return effort;
  }

  Plan plan_for(const Ending& ending) {
    return {search_.route_to(ending), chance_from(ending.log_odds)};
  }

  // The best endings at first look, best first. Near twins would crowd the rest out, and a second
  // look can't tell them apart.
  std::vector<Ending> shortlist(const Table& table, const Effort& effort) {
    std::vector<Ending>& endings =
        search_.run(table, effort.budget, effort.last_resort, effort.brevity());
    if (endings.empty()) return {};
    if (endings.back().kind == Ending::kWin) return {endings.back()};
    rank(endings, effort);

    std::vector<Ending> candidates;
    std::array<int, kColumns + 1> of_kind{};  // deals, then turns by column
    std::vector<std::uint64_t> their_stairs;
    for (const Ending& ending : endings) {
      if (std::ssize(candidates) == effort.candidates ||
          ending.merit < endings[0].merit - kFarBehind)
        break;
      const std::uint64_t stairs = search_.stairs_at(ending);
      if (std::ranges::count(their_stairs, stairs) > 0) continue;
      if (++of_kind[1 + search_.turning_column_at(ending)] <= 1 + effort.candidates / 3) {
        candidates.push_back(ending);
        their_stairs.push_back(stairs);
      }
      if (ending.kind == Ending::kRun) break;
    }
    return candidates;
  }

  // Detours count against an ending, so the best few are ranked again without them.
  void rank(std::span<Ending> endings, const Effort& effort) {
    least_work_ = work_at(endings[0]);
    const auto sort = [&](std::span<Ending> some) {
      for (const Ending& ending : some) least_work_ = std::min(least_work_, work_at(ending));
      for (Ending& ending : some) ending.merit = merit_of(ending, ending.log_odds, effort);
      std::ranges::stable_sort(some, std::greater{}, &Ending::merit);
    };
    sort(endings);
    const std::span<Ending> best =
        endings.first(std::min<std::size_t>(endings.size(), effort.budget / kLayoutsForARoute));
    for (Ending& ending : best)
      ending.moves = std::ssize(search_.route_to(ending)) - (ending.kind == Ending::kDeal);
    sort(best);
  }

  // Takes a second look at each candidate, and sorts them again.
  void weigh(std::vector<Ending>& candidates, const Look& look, const Effort& effort) {
    for (Ending& ending : candidates) {
      if (!ending.shows_card()) continue;
      const float second_look =
          log_odds_from(second_look_.chance_at_new_card(search_.table_at(ending), look));
      ending.log_odds = second_look + kEarlierLookShare * (ending.log_odds - second_look);
      ending.merit = merit_of(ending, ending.log_odds, effort);
    }
    std::ranges::stable_sort(candidates, std::greater{}, &Ending::merit);
  }

  // The moves to an ending, and those that its runs will still need.
  float work_at(const Ending& ending) const {
    return static_cast<float>(ending.moves) +
           kMovesForARun * static_cast<float>(search_.runs_at(ending));
  }

  // The log-odds of winning, less what the moves cost. Near a certain win, little but the moves
  // counts.
  float merit_of(const Ending& ending, float log_odds, const Effort& effort) const {
    const float kept = 1 - effort.thrift * (1 + work_at(ending) - least_work_);
    return log_odds_from(chance_from(log_odds) * kept) - effort.brevity().toll(ending.moves) +
           effort.noise * signed_fraction(mix(search_.hash_at(ending) + effort.seed));
  }

  Search search_;
  SecondLook second_look_;
  float least_work_ = 0;
};

}  // namespace spider::player
