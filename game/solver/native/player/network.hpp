// The learned value function: summed feature vectors, then a hidden layer for each stage of the
// game.
#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "move_features.hpp"
#include "vector.hpp"

namespace spider::player {

constexpr int kWidth = 64;
constexpr int kHidden = 32;
constexpr float kLeak = 0.125f;

// The moment at which a table is valued. Each has an output of its own: the log-odds of winning.
enum Moment { kToMove, kToTurn, kToDeal, kMoments };

using Embedding = Vector<kWidth>;
using Hidden = Vector<kHidden>;

inline float chance_from(float log_odds) {
  return static_cast<float>(1 / (1 + std::exp(-double{log_odds})));
}

inline float log_odds_from(float chance) {
  const double bounded = std::clamp(double{chance}, 1e-6, 1 - 1e-6);
  return static_cast<float>(std::log(bounded / (1 - bounded)));
}

template <int Size>
SPIDER_INLINE Vector<Size> activated(Vector<Size> inputs) {
  for (Lanes& lanes : inputs.lanes) lanes = lanes > kLeak * lanes ? lanes : kLeak * lanes;
  return inputs;
}

// A weight is a 16-bit count of steps. Those of the embeddings are coarser, so that a whole sum
// fits.
constexpr float kWeightStep = 1.0f / 2048, kSumStep = 1.0f / 512;

// Feature vectors are added up as whole steps, which takes half the memory and time of floats.
struct alignas(sizeof(Lanes)) Sum {
  using Steps = std::uint16_t
      __attribute__((vector_size(sizeof(Lanes))));  // unsigned, so a part sum may wrap
  Steps steps[kWidth * sizeof(std::uint16_t) / sizeof(Steps)];

  SPIDER_INLINE void add(const Sum& term) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < std::size(steps); ++i) steps[i] += term.steps[i];
  }

  SPIDER_INLINE Embedding value() const {
    const auto counts = std::bit_cast<std::array<std::int16_t, kWidth>>(*this);
    Embedding result;
    for (int i = 0; i < kWidth; ++i) result[i] = counts[i] * kSumStep;
    return result;
  }
};

struct StageLayers {
  std::array<Hidden, kWidth> weights;
  Hidden bias;
  std::array<Hidden, kMoments> outputs;

  SPIDER_INLINE Hidden hidden(const Embedding& active) const {
    Hidden even = bias, odd{};  // two sums, so that neither waits on the other's additions
    for (int i = 0; i < kWidth; i += 2) {
      add_scaled(even, weights[i], active[i]);
      add_scaled(odd, weights[i + 1], active[i + 1]);
    }
    add_scaled(even, odd);
    return activated(even);
  }
};

template <class Row>
struct Weights {
  std::array<Row, kFeatures> embeddings;
  std::array<StageLayers, kStockRows + 1> stages;  // by deals left
  std::array<float, kMoveFeatures> move_scores;

  // Visits all but the embeddings, in the order of the weights file.
  template <class Visit>
  void each_upper_weight(Visit&& visit) {
    const auto each_of = [&](Hidden& vector) {
      for (int i = 0; i < kHidden; ++i) visit(vector[i]);
    };
    for (StageLayers& stage : stages) {
      std::ranges::for_each(stage.weights, each_of);
      each_of(stage.bias);
      std::ranges::for_each(stage.outputs, each_of);
    }
    std::ranges::for_each(move_scores, visit);
  }
};

using Network = Weights<Sum>;

// A weights file is this line, then each weight as a little-endian 16-bit count of steps.
constexpr std::string_view kWeightsHeader = "spider player weights 2\n";

inline std::unique_ptr<Network> decode_network(std::string_view bytes) {
  constexpr std::size_t kWeights =
      kFeatures * kWidth + sizeof(Network::stages) / sizeof(float) + kMoveFeatures;
  if (!bytes.starts_with(kWeightsHeader) || bytes.size() != kWeightsHeader.size() + 2 * kWeights) {
    throw std::invalid_argument("the weights were not fitted for this version of the player");
  }
  auto next = [&, at = kWeightsHeader.size()]() mutable {
    at += 2;
    return static_cast<std::int16_t>(static_cast<std::uint8_t>(bytes[at - 2]) |
                                     static_cast<std::uint8_t>(bytes[at - 1]) << 8);
  };
  auto network = std::make_unique<Network>();
  for (Sum& row : network->embeddings) {
    std::array<std::int16_t, kWidth> counts;
    std::ranges::generate(counts, std::ref(next));
    row = std::bit_cast<Sum>(counts);
  }
  network->each_upper_weight([&](float& weight) { weight = next() * kWeightStep; });
  return network;
}

}  // namespace spider::player
