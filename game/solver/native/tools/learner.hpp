// Fits the network to examples: cross-entropy loss, minibatches and RMSProp.
#pragma once

#include <optional>
#include <vector>

#include "../cards/random.hpp"
#include "../player/network.hpp"

namespace spider::player {

struct Sample {
  std::vector<Feature> features;
  int deals_left;
  Moment moment;

  Sample(const Table& table, Moment when) : deals_left(table.deals_left), moment(when) {
    features.reserve(256);
    describe_table(table, [&](Feature feature) { features.push_back(feature); });
  }
};

// Play turns on small differences between the endings of one search, which luck drowns out in the
// targets. So an ending may come with a rival that met the same cards, and the lead it then had.
struct Example {
  Sample sample;
  float target = 0;  // a chance of winning
  std::optional<Sample> rival{};
  float lead = 0;
};

inline std::unique_ptr<Network> random_network(Random& random) {
  auto network = std::make_unique<Network>();
  network->each_weight([&](float& weight) { weight = 0.2f * signed_fraction(random.next()); });
  for (Embedding& embedding : network->embeddings) {
    for (Lanes& lanes : embedding.lanes) lanes *= 0.1f;
  }
  for (int i = 0; i < kRankedFeatures; ++i) network->embeddings[i] = network->embeddings[i - i % kRanks];
  network->stages.fill(network->stages[0]);  // so that the stages start out reading the sums alike
  return network;
}

class Learner {
 public:
  explicit Learner(Network& network) : network_(network) {}

  void learn(std::span<const Example> examples, float rate) {
    for (const Example& example : examples) {
      add_gradient(example);
      if (++examples_seen_ % kBatch == 0) step(rate * std::min(1.0f, static_cast<float>(examples_seen_) / kWarmUp));
    }
  }

 private:
  static constexpr long kBatch = 512;
  static constexpr float kWarmUp = 300 * kBatch;
  static constexpr float kDecay = 0.01f;
  static constexpr float kTargetShare = 0.4f;  // of the error, beside the error in a lead
  static constexpr float kOwnShare = 0.4f;

  static float slope(float active) { return active > 0 ? 1 : kLeak; }

  struct Pass {
    Embedding active;
    Hidden hidden;
    float chance;
  };

  void add_gradient(const Example& example) {
    const Pass pass = forward(example.sample);
    float error = kTargetShare * (pass.chance - example.target);
    if (example.rival) {
      const Pass rival = forward(*example.rival);
      const float lead_error = pass.chance - rival.chance - example.lead;
      backward(*example.rival, rival, -lead_error);
      error += lead_error;
    }
    backward(example.sample, pass, error);
  }

  Pass forward(const Sample& sample) const {
    Terms terms;
    for (const Feature feature : sample.features) terms.add(network_.embeddings[feature]);
    const Embedding active = activated(terms.sum());
    const StageLayers& stage = network_.stages[sample.deals_left];
    const Hidden hidden = stage.hidden(active);
    return {active, hidden, chance_from(dot(hidden, stage.outputs[sample.moment]))};
  }

  void backward(const Sample& sample, const Pass& pass, float error) {
    const auto& [active, hidden, chance] = pass;
    const StageLayers& stage = network_.stages[sample.deals_left];
    StageLayers& gradient = gradient_->stages[sample.deals_left];
    add_scaled(gradient.outputs[sample.moment], hidden, error);
    Hidden hidden_error;
    for (int i = 0; i < kHidden; ++i) hidden_error[i] = error * stage.outputs[sample.moment][i] * slope(hidden[i]);
    add_scaled(gradient.bias, hidden_error);
    Embedding sum_error;
    for (int i = 0; i < kWidth; ++i) {
      add_scaled(gradient.weights[i], hidden_error, active[i]);
      sum_error[i] = dot(stage.weights[i], hidden_error);
    }
    for (int i = 0; i < kWidth; ++i) sum_error[i] *= slope(active[i]);
    for (const Feature feature : sample.features) add_scaled(gradient_->embeddings[feature], sum_error);
  }

  void step(float rate) {
    for (int first = 0; first < kRankedFeatures; first += kRanks) {
      update_pool(kRanks, rate, [&](Network& of, int rank) -> auto& { return of.embeddings[first + rank]; });
    }
    for (int feature = kRankedFeatures; feature < kFeatures; ++feature) {
      update_pool(1, rate, [&](Network& of, int) -> auto& { return of.embeddings[feature]; });
    }
    constexpr int kStages = kStockRows + 1;
    for (int i = 0; i < kWidth; ++i) {
      update_pool(kStages, rate, [&](Network& of, int stage) -> auto& { return of.stages[stage].weights[i]; });
    }
    for (int i = 0; i < kMoments; ++i) {
      update_pool(kStages, rate, [&](Network& of, int stage) -> auto& { return of.stages[stage].outputs[i]; });
    }
    update_pool(kStages, rate, [&](Network& of, int stage) -> auto& { return of.stages[stage].bias; });
  }

  // Vectors that differ only in rank, or in stage, each take a step for the whole pool and a smaller
  // one of their own. What holds for them all is then learned from every example, not one in thirteen.
  template <class Member>
  void update_pool(int size, float rate, Member member) {
    auto pooled = member(*gradient_, 0);
    for (int i = 1; i < size; ++i) add_scaled(pooled, member(*gradient_, i));
    const auto shared_step = scaled_by_history(pooled, member(*pooled_square_, 0));
    for (int i = 0; i < size; ++i) {
      auto& weights = member(network_, i);
      add_scaled(weights, weights, -rate * kDecay);
      add_scaled(weights, shared_step, -rate);
      add_scaled(weights, scaled_by_history(member(*gradient_, i), member(*square_, i)), -rate * kOwnShare);
      member(*gradient_, i) = {};
    }
  }

  template <int Size>
  static Vector<Size> scaled_by_history(Vector<Size> gradient, Vector<Size>& mean_square) {
    for (int i = 0; i < Size; ++i) {
      mean_square[i] += 0.002f * (gradient[i] * gradient[i] - mean_square[i]);
      gradient[i] /= std::sqrt(mean_square[i] + 1e-6f);
    }
    return gradient;
  }

  Network& network_;
  std::unique_ptr<Network> gradient_ = std::make_unique<Network>();
  std::unique_ptr<Network> square_ = std::make_unique<Network>();
  std::unique_ptr<Network> pooled_square_ = std::make_unique<Network>();
  long examples_seen_ = 0;
};

}  // namespace spider::player
