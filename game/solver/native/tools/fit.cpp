// One round of fitting by self-play. fit.sh builds it and runs the rounds that made the shipped weights.
#include <cstdio>
#include <ctime>
#include <fstream>
#include <sstream>

#include "self_play.hpp"

namespace {

using namespace spider;
using namespace spider::player;

constexpr int kGamesPerUpdate = 100;
constexpr int kGamesPerReport = 2000;

std::unique_ptr<Network> read_network(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return decode_network(bytes.str());
}

void write_network(Network& network, const std::string& path) {
  std::ofstream file(path, std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file << kWeightsHeader;
  network.each_weight([&](float weight) {
    const long steps = std::clamp(std::lround(weight / kWeightStep), -32768L, 32767L);
    file.put(static_cast<char>(steps & 0xFF)).put(static_cast<char>(steps >> 8));
  });
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 11) {
    std::fputs("usage: fit FROM|new TO SEED SUITS GAMES BUDGET LAMBDA CONSOLATION FIRST_RATE LAST_RATE\n", stderr);
    return 2;
  }
  const std::string from = argv[1], to = argv[2];
  Random random(std::stoull(argv[3]));
  const int games = std::stoi(argv[5]);
  const Schedule schedule{.suits = std::stoi(argv[4]),
                      .budget = std::stoi(argv[6]),
                      .lambda = std::stof(argv[7]),
                      .consolation = std::stof(argv[8])};
  const float first_rate = std::stof(argv[9]), last_rate = std::stof(argv[10]);

  const std::unique_ptr<Network> network = from == "new" ? random_network(random) : read_network(from);
  SelfPlay self_play(*network, schedule, random);
  Learner learner(*network);
  std::vector<Example> examples;
  int wins = 0;
  for (int game = 1; game <= games; ++game) {
    wins += self_play.play(examples);
    if (game % kGamesPerUpdate == 0) {
      random.shuffle(examples);
      learner.learn(examples, std::lerp(first_rate, last_rate, static_cast<float>(game) / static_cast<float>(games)));
      examples.clear();
    }
    if (game % kGamesPerReport == 0) {
      std::fprintf(stderr, "%s: %d games, %.1f%% of the latest won, %ld s of CPU\n", to.c_str(), game,
                   100.0 * wins / kGamesPerReport, std::clock() / CLOCKS_PER_SEC);
      write_network(*network, to);
      wins = 0;
    }
  }
  write_network(*network, to);
}
