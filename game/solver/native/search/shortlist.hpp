// Keeps the cheapest items offered to it. Ties go to the earliest and the order is stable, so the
// search is the same with every standard library.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

namespace spider {

template <class Item>  // has an `int cost`
class Shortlist {
 public:
  explicit Shortlist(size_t capacity) : capacity_(capacity) {}

  bool admits(int cost) const { return cost < cutoff_; }

  void add(const Item& item) {
    items_.push_back(item);
    if (items_.size() >= 2 * capacity_) trim();
  }

  const std::vector<Item>& best() {
    if (items_.size() > capacity_) trim();
    return items_;
  }

  void clear() {
    items_.clear();
    cutoff_ = std::numeric_limits<int>::max();
  }

 private:
  void trim() {
    costs_.resize(items_.size());
    std::ranges::transform(items_, costs_.begin(), &Item::cost);
    const auto last_kept = costs_.begin() + (capacity_ - 1);
    std::ranges::nth_element(costs_, last_kept);
    cutoff_ = *last_kept;

    auto ties_left = std::count(costs_.begin(), last_kept + 1, cutoff_);
    size_t kept = 0;
    for (const Item& item : items_) {
      const bool keep = item.cost == cutoff_ ? ties_left-- > 0 : item.cost < cutoff_;
      items_[kept] = item;
      kept += keep;  // no branch: which items stay is unpredictable
    }
    items_.resize(kept);
  }

  size_t capacity_;
  int cutoff_ = std::numeric_limits<int>::max();
  std::vector<Item> items_;
  std::vector<int> costs_;
};

}  // namespace spider
