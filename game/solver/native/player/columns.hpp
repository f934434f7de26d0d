// Every distinct column met in a search, with its share of the network's sum worked out once.
#pragma once

#include <vector>

#include "hash_index.hpp"
#include "network.hpp"

namespace spider::player {

class ColumnStore {
 public:
  struct Entry {
    Sum sum;
    Outline outline;
    std::uint64_t hash;
    std::uint64_t mixed_hash;  // its share of a layout's
    Front front;
    Column column;
  };

  explicit ColumnStore(const Network& network) : network_(network) {}

  const Entry& operator[](int id) const { return entries_[id]; }

  // Searches from nearby tables meet the same columns, so they are kept while they fit in the
  // cache.
  void forget_if_full() {
    if (entries_.size() < kMostKept) return;
    entries_.clear();
    index_.clear();
  }

  int add(const Column& column) {
    std::uint64_t hash = mix(~std::uint64_t{column.down});
    for (int place = 0; place < column.size; ++place) hash += card_hash(place, column.up[place]);
    const int known = index_.find(hash);
    return known != HashIndex::kAbsent ? known : store(column, hash);
  }

  std::uint64_t hash_without_front(int id, int count) const {
    const Column& column = entries_[id].column;
    std::uint64_t hash = entries_[id].hash;
    for (int place = column.size - count; place < column.size; ++place)
      hash -= card_hash(place, column.up[place]);
    return hash;
  }

  std::uint64_t hash_with_run(int id, Card head, int count) const {
    std::uint64_t hash = entries_[id].hash;
    for (int i = 0; i < count; ++i) hash += card_hash(entries_[id].column.size + i, head - i);
    return hash;
  }

  int without_front(int id, int count) {
    const std::uint64_t hash = hash_without_front(id, count);
    if (const int known = index_.find(hash); known != HashIndex::kAbsent) return known;
    Column shorter = entries_[id].column;
    shorter.size -= count;
    return store(shorter, hash);
  }

  int with_run(int id, Card head, int count) {
    const std::uint64_t hash = hash_with_run(id, head, count);
    if (const int known = index_.find(hash); known != HashIndex::kAbsent) return known;
    Column longer = entries_[id].column;
    for (int i = 0; i < count; ++i) longer.push(head - i);
    return store(longer, hash);
  }

 private:
  static constexpr std::size_t kMostKept = 1000;

  static std::uint64_t card_hash(int place, Card card) {
    static constexpr auto kHashes = [] {
      std::array<std::uint64_t, kCardCodes * kPackSize> hashes;
      for (std::size_t i = 0; i < hashes.size(); ++i) hashes[i] = mix(i);
      return hashes;
    }();
    return kHashes[kCardCodes * place + card];
  }

  int store(const Column& column, std::uint64_t hash) {
    Sum sum{};
    const Outline outline =
        describe_column(column, [&](Feature feature) { sum.add(network_.embeddings[feature]); });
    const int id = static_cast<int>(entries_.size());
    entries_.push_back({sum, outline, hash, mix(hash), Front(column, outline), column});
    index_.insert(hash, id);
    return id;
  }

  const Network& network_;
  std::vector<Entry> entries_;
  HashIndex index_;
};

}  // namespace spider::player
