// Fits the network to examples: cross-entropy loss, minibatches and RMSProp.
#pragma once

#include <optional>
#include <vector>

#include "../cards/random.hpp"
#include "weights_file.hpp"

namespace spider::player {

struct Sample {
  std::vector<Feature> features;
  int deals_left;
  Moment moment;

  Sample(const Table& table, Moment when) : deals_left(table.deals_left), moment(when) {
    features.reserve(288);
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

class Learner {
 public:
  explicit Learner(const Network& start) {
    std::ranges::transform(start.embeddings, network_.embeddings.begin(), &Sum::value);
    network_.stages = start.stages;
    *average_ = network_;
  }

  void learn(const Example& example, float rate) {
    add_gradient(example);
    if (++examples_seen_ % kBatch == 0)
      step(rate * std::min(1.0f, static_cast<float>(examples_seen_) / kWarmUp));
  }

  // Gives the player a running average of the weights, which is steadier than the latest.
  void publish(Network& played) {
    const auto follow = [](auto& average, const auto& latest) {
      add_scaled(average, average, -kAveraging);
      add_scaled(average, latest, kAveraging);
    };
    for (int feature = 0; feature < kFeatures; ++feature) {
      follow(average_->embeddings[feature], network_.embeddings[feature]);
      played.embeddings[feature] = rounded(average_->embeddings[feature]);
    }
    for (int index = 0; index <= kStockRows; ++index) {
      StageLayers &average = average_->stages[index], &latest = network_.stages[index];
      for (int i = 0; i < kWidth; ++i) follow(average.weights[i], latest.weights[i]);
      for (int i = 0; i < kMoments; ++i) follow(average.outputs[i], latest.outputs[i]);
      follow(average.bias, latest.bias);
    }
    played.stages = average_->stages;
  }

 private:
  using Exact = Weights<Embedding>;

  static constexpr float kAveraging = 0.07f;
  static constexpr long kBatch = 512;
  static constexpr float kWarmUp = 200 * kBatch;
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
    Embedding sum{};
    for (const Feature feature : sample.features) add_scaled(sum, network_.embeddings[feature]);
    const Embedding active = activated(sum);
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
    for (int i = 0; i < kHidden; ++i)
      hidden_error[i] = error * stage.outputs[sample.moment][i] * slope(hidden[i]);
    add_scaled(gradient.bias, hidden_error);
    Embedding sum_error;
    for (int i = 0; i < kWidth; ++i) {
      add_scaled(gradient.weights[i], hidden_error, active[i]);
      sum_error[i] = dot(stage.weights[i], hidden_error);
    }
    for (int i = 0; i < kWidth; ++i) sum_error[i] *= slope(active[i]);
    for (const Feature feature : sample.features)
      add_scaled(gradient_->embeddings[feature], sum_error);
  }

  void step(float rate) {
    for (int first = 0; first < kRankedFeatures; first += kRanks) {
      update_pool(kRanks, rate,
                  [&](Exact& of, int rank) -> auto& { return of.embeddings[first + rank]; });
    }
    for (int feature = kRankedFeatures; feature < kFeatures; ++feature) {
      update_pool(1, rate, [&](Exact& of, int) -> auto& { return of.embeddings[feature]; });
    }
    constexpr int kStages = kStockRows + 1;
    for (int i = 0; i < kWidth; ++i) {
      update_pool(kStages, rate,
                  [&](Exact& of, int stage) -> auto& { return of.stages[stage].weights[i]; });
    }
    for (int i = 0; i < kMoments; ++i) {
      update_pool(kStages, rate,
                  [&](Exact& of, int stage) -> auto& { return of.stages[stage].outputs[i]; });
    }
    update_pool(kStages, rate,
                [&](Exact& of, int stage) -> auto& { return of.stages[stage].bias; });
  }

  // Vectors that differ only in rank, or in stage, each take a step for the whole pool and a
  // smaller one of their own. What holds for them all is then learned from every example, not one
  // in thirteen.
  template <class Member>
  void update_pool(int size, float rate, Member member) {
    auto pooled = member(*gradient_, 0);
    for (int i = 1; i < size; ++i) add_scaled(pooled, member(*gradient_, i));
    const auto shared_step = scaled_by_history(pooled, member(*pooled_square_, 0));
    for (int i = 0; i < size; ++i) {
      auto& weights = member(network_, i);
      add_scaled(weights, weights, -rate * kDecay);
      add_scaled(weights, shared_step, -rate);
      add_scaled(weights, scaled_by_history(member(*gradient_, i), member(*square_, i)),
                 -rate * kOwnShare);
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

  const std::unique_ptr<Exact> latest_ = std::make_unique<Exact>(),
                               average_ = std::make_unique<Exact>();
  Exact& network_ = *latest_;
  const std::unique_ptr<Exact> gradient_ = std::make_unique<Exact>();
  const std::unique_ptr<Exact> square_ = std::make_unique<Exact>(),
                               pooled_square_ = std::make_unique<Exact>();
  long examples_seen_ = 0;
};

}  // namespace spider::player
