#include "proof.hpp"

#include <algorithm>
#include <utility>

namespace spider {
namespace {

constexpr size_t kMaxPositions = 800'000;  // about 135 MB
constexpr size_t kFirstProofSlots = 1024;

bool same_column(const Position& a, int in_a, const Position& b, int in_b) {
  return a.face_down(in_a) == b.face_down(in_b) &&
         std::ranges::equal(a.column(in_a), b.column(in_b));
}

// The order of the columns matters only while there is stock to land on them.
bool equivalent(const Position& a, const Position& b) {
  if (a.stock().size() != b.stock().size()) return false;
  constexpr std::array<int, kColumns> kOrder{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  if (!a.stock().empty())
    return std::ranges::all_of(kOrder, [&](int index) { return same_column(a, index, b, index); });

  std::array<bool, kColumns> matched{};
  return std::ranges::all_of(kOrder, [&](int in_a) {
    const auto twin = std::ranges::find_if(
        kOrder, [&](int in_b) { return !matched[in_b] && same_column(a, in_a, b, in_b); });
    if (twin == kOrder.end()) return false;
    matched[*twin] = true;
    return true;
  });
}

// Equal for equivalent positions, and never 0.
uint32_t hash_of(const Position& position) {
  uint64_t sum = 0;
  for (int index = 0; index < kColumns; ++index) {
    uint64_t hash = (index + 1) * position.stock().size() * kPackSize + position.face_down(index);
    for (Card card : position.column(index)) hash = hash * 67 + card;
    sum += scramble(hash);
  }
  return uint32_t(sum) | 1u << 31;
}

// Cards that do not yet lie on the next card of their suit.
int loose_cards(const Position& position) {
  int loose = int(position.stock().size());
  for (int index = 0; index < kColumns; ++index) {
    Card beneath = 0;
    for (Card card : position.column(index)) loose += std::exchange(beneath, card) != card + 1;
  }
  return loose;
}

}  // namespace

Proof::Proof(const Position& start, bool relaxed) : relaxed_(relaxed), slots_(kFirstProofSlots) {
  add_if_new(start);
}

Proof::State Proof::advance(uint64_t nodes, Budget& budget) {
  std::vector<Move> moves;
  for (; !open_.empty(); --nodes) {
    if (positions_.size() > kMaxPositions) return State::kTooLarge;
    if (!nodes || !budget.spend()) return State::kOpen;
    const Trail::Step step = open_.top().second;
    open_.pop();
    const Position& position = positions_[step];
    // With fewer than ten cards some column is always empty, so the stock can never be dealt.
    if (!relaxed_ && !position.stock().empty() && position.table_size() < kColumns) continue;

    position.legal_moves(relaxed_, moves);
    for (Move move : moves) {
      Position next = position;
      next.play(move);
      if (!add_if_new(next)) continue;
      trail_.add(step, move);
      if (next.won()) return State::kWon;
    }
  }
  return State::kLost;
}

bool Proof::add_if_new(const Position& position) {
  const uint32_t hash = hash_of(position);
  const size_t mask = slots_.size() - 1;
  size_t index = hash & mask;
  for (; slots_[index].hash; index = (index + 1) & mask)
    if (slots_[index].hash == hash && equivalent(positions_[slots_[index].step], position))
      return false;

  const auto step = Trail::Step(positions_.size());
  slots_[index] = {hash, step};
  positions_.push_back(position);
  open_.emplace(loose_cards(position), step);
  if (positions_.size() * 2 > slots_.size()) grow();
  return true;
}

void Proof::grow() {
  const auto old = std::exchange(slots_, std::vector<Slot>(slots_.size() * 2));
  const size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (!slot.hash) continue;
    size_t index = slot.hash & mask;
    while (slots_[index].hash) index = (index + 1) & mask;
    slots_[index] = slot;
  }
}

}  // namespace spider
