// One round of fitting by self-play. fit.sh builds and runs it.
#include <cstdio>
#include <ctime>
#include <deque>

#include "self_play.hpp"

namespace {

using namespace spider;
using namespace spider::player;

constexpr int kGamesPerUpdate = 50;
constexpr int kGamesPerReport = 1000;
// Playing costs more than learning, so each example is kept for a while and learned several times.
constexpr std::size_t kExamplesKept = 400'000;
constexpr int kReplays = 2;

}  // namespace

int main(int argc, char** argv) {
  if (argc != 11 && argc != 12) {
    std::fputs(
        "usage: fit FROM|new TO SEED SUITS GAMES BUDGET LAMBDA CONSOLATION FIRST_RATE LAST_RATE"
        " [HANDICAPPED]\n",
        stderr);
    return 2;
  }
  const std::string from = argv[1], to = argv[2];
  Random random(std::stoull(argv[3]));
  const int games = std::stoi(argv[5]);
  const Schedule schedule{.suits = std::stoi(argv[4]),
                          .budget = std::stoi(argv[6]),
                          .lambda = std::stof(argv[7]),
                          .consolation = std::stof(argv[8]),
                          .handicapped = argc > 11 ? std::stoi(argv[11]) : 0};
  const float first_rate = std::stof(argv[9]), last_rate = std::stof(argv[10]);

  const std::unique_ptr<Network> network =
      from == "new" ? random_network(random) : read_network(from);
  MoveLearner move_learner(*network);
  Learner learner(*network);
  std::deque<Example> kept;
  int wins = 0;
  for (int game = kGamesPerUpdate; game <= games; game += kGamesPerUpdate) {
    SelfPlay self_play(*network, move_learner, schedule, random);
    std::vector<Example> fresh;
    for (int i = 0; i < kGamesPerUpdate; ++i) wins += self_play.play(fresh);
    random.shuffle(fresh);
    const float rate =
        std::lerp(first_rate, last_rate, static_cast<float>(game) / static_cast<float>(games));
    for (Example& example : fresh) {
      learner.learn(kept.emplace_back(std::move(example)), rate);
      // Replaying a short list would learn its luck by heart.
      const bool replays = kept.size() > kExamplesKept / 4;
      for (int i = 0; replays && i < kReplays; ++i)
        learner.learn(kept[random.below(kept.size())], rate);
      if (kept.size() > kExamplesKept) kept.pop_front();
    }
    learner.publish(*network);
    if (game % kGamesPerReport == 0) {
      std::fprintf(stderr, "%s: %d games, %.1f%% of the latest won, %ld s of CPU\n", to.c_str(),
                   game, 100.0 * wins / kGamesPerReport, std::clock() / CLOCKS_PER_SEC);
      write_network(*network, to);
      wins = 0;
    }
  }
  write_network(*network, to);
  return 0;
}
