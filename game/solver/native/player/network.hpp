// The learned value function: summed feature vectors, then a hidden layer for each stage of the game.
#pragma once

#include <cmath>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "features.hpp"
#include "vector.hpp"

namespace spider::player {

constexpr int kWidth = 64;
constexpr int kHidden = 32;
constexpr float kLeak = 0.125f;

// The moment at which a table is valued. Each has an output of its own: the log-odds of winning.
enum Moment { kToMove, kToTurn, kToDeal, kMoments };

using Embedding = Vector<kWidth>;
using Hidden = Vector<kHidden>;

inline float chance_from(float log_odds) { return static_cast<float>(1 / (1 + std::exp(-double{log_odds}))); }

inline float log_odds_from(float chance) {
  const double bounded = std::clamp(double{chance}, 1e-6, 1 - 1e-6);
  return static_cast<float>(std::log(bounded / (1 - bounded)));
}

template <int Size>
Vector<Size> activated(Vector<Size> inputs) {
  for (Lanes& lanes : inputs.lanes) lanes = lanes > kLeak * lanes ? lanes : kLeak * lanes;
  return inputs;
}

// Vectors waiting to be added. One pass over them all keeps the sum in registers.
class Terms {
 public:
  void add(const Embedding& term) { terms_[size_++] = &term; }

  Embedding sum() const {
    Embedding total{};
    for (int i = 0; i < size_; ++i) add_scaled(total, *terms_[i]);
    return total;
  }

 private:
  std::array<const Embedding*, 6 * kPackSize> terms_;  // a card gives rise to five features at most
  int size_ = 0;
};

struct StageLayers {
  std::array<Hidden, kWidth> weights;
  Hidden bias;
  std::array<Hidden, kMoments> outputs;

  Hidden hidden(const Embedding& active) const {
    Hidden even = bias, odd{};  // two sums, so that neither waits on the other's additions
    for (int i = 0; i < kWidth; i += 2) {
      add_scaled(even, weights[i], active[i]);
      add_scaled(odd, weights[i + 1], active[i + 1]);
    }
    add_scaled(even, odd);
    return activated(even);
  }
};

struct Network {
  std::array<Embedding, kFeatures> embeddings;
  std::array<StageLayers, kStockRows + 1> stages;  // by deals left

  // Visits every weight in the order of the weights file.
  template <class Visit>
  void each_weight(Visit&& visit) {
    const auto each_of = [&](auto& vector) {
      for (int i = 0; i < vector.kSize; ++i) visit(vector[i]);
    };
    std::ranges::for_each(embeddings, each_of);
    for (StageLayers& stage : stages) {
      std::ranges::for_each(stage.weights, each_of);
      each_of(stage.bias);
      std::ranges::for_each(stage.outputs, each_of);
    }
  }
};

// A weights file is this line, then each weight as a little-endian 16-bit count of steps.
constexpr std::string_view kWeightsHeader = "spider player weights 1\n";
constexpr float kWeightStep = 1.0f / 4096;

inline std::unique_ptr<Network> decode_network(std::string_view bytes) {
  constexpr std::size_t kSize = kWeightsHeader.size() + 2 * sizeof(Network) / sizeof(float);
  if (!bytes.starts_with(kWeightsHeader) || bytes.size() != kSize) {
    throw std::invalid_argument("the weights were not fitted for this version of the player");
  }
  auto network = std::make_unique<Network>();
  std::size_t at = kWeightsHeader.size();
  network->each_weight([&](float& weight) {
    const int low = static_cast<std::uint8_t>(bytes[at]), high = static_cast<std::int8_t>(bytes[at + 1]);
    weight = static_cast<float>(256 * high + low) * kWeightStep;
    at += 2;
  });
  return network;
}

}  // namespace spider::player
