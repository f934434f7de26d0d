// What a search may spend: nodes, seconds or both. With nodes alone it never reads the clock.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>

namespace spider {

class Budget {
 public:
  Budget(std::optional<uint64_t> nodes, std::optional<double> seconds)
      : limit_(nodes.value_or(std::numeric_limits<uint64_t>::max())), seconds_(seconds) {}

  // Pays for expanding one position. False once the budget is gone.
  bool spend() {
    if (seconds_ && spent_ % kNodesPerClockReading == 0 && elapsed() >= *seconds_) limit_ = spent_;
    if (exhausted()) return false;
    ++spent_;
    return true;
  }

  bool exhausted() const { return spent_ >= limit_; }
  uint64_t spent() const { return spent_; }

  // Of the nodes or the seconds, whichever is nearer its end.
  double share_left() const {
    const double of_nodes = 1 - double(spent_) / double(limit_);
    return seconds_ ? std::min(of_nodes, 1 - elapsed() / *seconds_) : of_nodes;
  }

  // The nodes still to come, at the speed so far.
  double nodes_left() const {
    const double left = double(limit_ - spent_);
    if (!seconds_) return left;
    return std::clamp(double(spent_) * (*seconds_ / std::max(elapsed(), 1e-9) - 1), 0.0, left);
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr uint64_t kNodesPerClockReading = 256;

  double elapsed() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  uint64_t spent_ = 0, limit_;
  std::optional<double> seconds_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace spider
