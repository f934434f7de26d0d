// Every distinct column met in a search, with its share of the network's sum worked out once.
#pragma once

#include <vector>

#include "hash_index.hpp"
#include "network.hpp"

namespace spider::player {

class ColumnStore {
 public:
  struct Entry {
    Embedding embedding;
    Outline outline;
    std::uint64_t hash;
    int front_run;
    Column column;
  };

  explicit ColumnStore(const Network& network) : network_(network) {}

  const Entry& operator[](int id) const { return entries_[id]; }

  void clear() {
    entries_.clear();
    index_.clear();
  }

  int add(const Column& column) {
    std::uint64_t hash = mix(~std::uint64_t{column.down});
    for (int place = 0; place < column.size; ++place) hash += card_hash(place, column.up[place]);
    const int known = index_.find(hash);
    return known != HashIndex::kAbsent ? known : store(column, hash);
  }

  int without_front(int id, int count) {
    const Column& column = entries_[id].column;
    std::uint64_t hash = entries_[id].hash;
    for (int place = column.size - count; place < column.size; ++place) hash -= card_hash(place, column.up[place]);
    if (const int known = index_.find(hash); known != HashIndex::kAbsent) return known;
    Column shorter = column;
    shorter.size -= count;
    return store(shorter, hash);
  }

  int with_run(int id, Card head, int count) {
    const Column& column = entries_[id].column;
    std::uint64_t hash = entries_[id].hash;
    for (int i = 0; i < count; ++i) hash += card_hash(column.size + i, head - i);
    if (const int known = index_.find(hash); known != HashIndex::kAbsent) return known;
    Column longer = column;
    for (int i = 0; i < count; ++i) longer.push(head - i);
    return store(longer, hash);
  }

 private:
  static std::uint64_t card_hash(int place, Card card) { return mix(kCardCodes * place + card - 1); }

  int store(const Column& column, std::uint64_t hash) {
    Terms terms;
    const Outline outline = describe_column(column, [&](Feature feature) { terms.add(network_.embeddings[feature]); });
    const int id = static_cast<int>(entries_.size());
    entries_.push_back({terms.sum(), outline, hash, column.front_run(), column});
    index_.insert(hash, id);
    return id;
  }

  const Network& network_;
  std::vector<Entry> entries_;
  HashIndex index_;
};

}  // namespace spider::player
