// Makes, reads and writes the player's weights.
#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>

#include "../cards/random.hpp"
#include "../player/network.hpp"

namespace spider::player {

inline std::int16_t in_steps(float weight, float step) {
  return static_cast<std::int16_t>(std::rint(std::clamp(weight / step, -32768.0f, 32767.0f)));
}

inline Sum rounded(const Embedding& exact) {
  std::array<std::int16_t, kWidth> counts;
  for (int i = 0; i < kWidth; ++i) counts[i] = in_steps(exact[i], kSumStep);
  return std::bit_cast<Sum>(counts);
}

inline std::unique_ptr<Network> random_network(Random& random) {
  auto network = std::make_unique<Network>();
  network->each_upper_weight(
      [&](float& weight) { weight = 0.2f * signed_fraction(random.next()); });
  for (int feature = 0; feature < kFeatures; ++feature) {
    Embedding row;
    for (int i = 0; i < kWidth; ++i) row[i] = 0.02f * signed_fraction(random.next());
    const bool repeats_rank = feature < kRankedFeatures && feature % kRanks > 0;
    network->embeddings[feature] = repeats_rank ? network->embeddings[feature - 1] : rounded(row);
  }
  network->stages.fill(network->stages[0]);  // so that the stages start out reading the sums alike
  return network;
}

inline std::unique_ptr<Network> read_network(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return decode_network(bytes.str());
}

// An interruption leaves the earlier file whole.
inline void write_network(Network& network, const std::string& path) {
  std::ofstream file(path + ".draft", std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  const auto put = [&](std::int16_t steps) {
    file.put(static_cast<char>(steps & 0xFF)).put(static_cast<char>(steps >> 8));
  };
  file << kWeightsHeader;
  for (const Sum& row : network.embeddings)
    std::ranges::for_each(std::bit_cast<std::array<std::int16_t, kWidth>>(row), put);
  network.each_upper_weight([&](float weight) { put(in_steps(weight, kWeightStep)); });
  file.close();
  std::filesystem::rename(path + ".draft", path);
}

}  // namespace spider::player
