// Moves of whole stairs, which take several real moves by way of gaps and spare places. The search
// takes each as one step, because the layouts on the way look bad and would seldom get their turn.
#pragma once

#include "layouts.hpp"

namespace spider::player {

// A move whose cards may be of several suits. In a swap, `returned` cards go the other way.
struct Manoeuvre {
  Move move;
  std::uint8_t returned = 0;
};

class Manoeuvres {
 public:
  Manoeuvres(const Layouts& layouts, const Layout& layout, const Outline& all)
      : layouts_(layouts),
        layout_(layout),
        all_(all),
        placed_(all.front_ranks >> 1),
        fronts_(layouts.front_ranks(layout)) {
    for (int index = 0; index < kColumns; ++index) stairs_[index] = stair_at(index);
  }

  // Gives each that takes more than one move, and the fewest moves that it could take.
  template <class Emit>
  void list(Emit&& emit) const {
    for (int source = 0; source < kColumns; ++source) {
      if (outline(source).inner_tails == 0) continue;
      for (RankSet heads = stairs_[source].movable; heads != 0; heads &= heads - 1) {
        list_carries(source, std::countr_zero(heads), emit);
        list_swaps(source, std::countr_zero(heads), emit);
      }
    }
  }

 private:
  // The heads of a front stair's runs, and those from which the cards can be carried off.
  struct Stair {
    RankSet heads = 0, movable = 0, movable_with_a_gap_less = 0;
  };

  const Outline& outline(int index) const { return layouts_.outline(layout_, index); }
  int cards_from(int index, int rank) const {
    return rank - layouts_.front_rank(layout_, index) + 1;
  }
  int moves_from(int index, int rank) const {
    return 2 * std::popcount(stairs_[index].heads & ((2u << rank) - 1)) - 1;
  }

  // Each gap doubles the runs that can be carried, and the count starts again at a run that has a
  // place to wait on.
  Stair stair_at(int index) const {
    Stair stair{.heads = static_cast<RankSet>(ranks_in(outline(index).heads[0]))};
    int runs = 0, most_runs = 0;
    for (RankSet heads = stair.heads; heads != 0; heads &= heads - 1) {
      const RankSet head = heads & -heads;
      most_runs = std::max(most_runs, ++runs);
      if (most_runs > 1 << all_.gaps) break;
      stair.movable |= head;
      if (2 * most_runs <= 1 << all_.gaps) stair.movable_with_a_gap_less |= head;
      if (placed_ & head) runs = 0;
    }
    return stair;
  }

  template <class Emit>
  void list_carries(int source, int rank, Emit& emit) const {
    const int moves = moves_from(source, rank), count = cards_from(source, rank);
    if (moves == 1) return;
    for (unsigned targets = fronts_.columns[rank + 1]; targets != 0; targets &= targets - 1)
      emit(Manoeuvre{shift(source, std::countr_zero(targets), count)}, moves);
    const Column& column = layouts_.column(layout_, source);
    if ((stairs_[source].movable_with_a_gap_less >> rank & 1) && count < column.down + column.size)
      emit(Manoeuvre{shift(source, std::countr_zero(fronts_.columns[0]), count)}, moves);
  }

  // Only those that join a run to its suit.
  template <class Emit>
  void list_swaps(int source, int rank, Emit& emit) const {
    const CardSet parent = (outline(source).heads[0] & in_every_suit(1u << rank)) << 1;
    if (!(all_.tails[0] & parent) || (outline(source).stair_heads >> rank & 1)) return;
    const auto can_swap = [&](int index) {
      const Stair& stair = stairs_[index];
      return (placed_ >> rank & 1 ? stair.movable : stair.movable_with_a_gap_less) >> rank & 1;
    };
    if (!can_swap(source)) return;
    for (int target = 0; target < kColumns; ++target) {
      if (!(outline(target).tails[0] & parent) || !can_swap(target)) continue;
      // The returned cards move twice, so they should be the fewer runs.
      auto [from, to] = moves_from(source, rank) >= moves_from(target, rank)
                            ? std::pair(source, target)
                            : std::pair(target, source);
      emit(Manoeuvre{shift(from, to, cards_from(from, rank)), std::uint8_t(cards_from(to, rank))},
           moves_from(from, rank) + 2 * moves_from(to, rank));
    }
  }

  const Layouts& layouts_;
  const Layout& layout_;
  const Outline& all_;
  RankSet placed_;  // the ranks that have a place
  FrontRanks fronts_;
  std::array<Stair, kColumns> stairs_;
};

// Makes a manoeuvre's moves one by one. It stops early at a move that turns a card or completes a
// run, so whatever it has made is legal.
class Mover {
 public:
  Mover(Layouts& layouts, const Layout& layout, Line& made)
      : layouts_(layouts), layout_(layout), made_(made) {}

  Layout after(Manoeuvre manoeuvre) {
    const auto [source, target, count] = manoeuvre.move;
    if (manoeuvre.returned == 0) {
      carry(source, target, count);
    } else if (const int place = place_for(1u << (front_rank(source) + count - 1), target);
               carry(target, place, manoeuvre.returned) && carry(source, target, count)) {
      carry(place, source, manoeuvre.returned);
    }
    return layout_;
  }

 private:
  int front_rank(int index) const { return layouts_.front_rank(layout_, index); }

  bool carry(int source, int target, int count) {
    if (count <= layouts_.front(layout_, source).run) return make(shift(source, target, count));
    const int front = front_rank(source);
    const RankSet heads =
        ranks_in(layouts_.outline(layout_, source).heads[0]) & ((1u << (front + count - 1)) - 1);
    const int place = place_for(heads, target);
    if (place < 0) return false;
    const int head = front_rank(place) > 0 ? front_rank(place) - 1 : head_for_gap(heads, target);
    const int waiting = head - front + 1;
    return carry(source, place, waiting) && carry(source, target, count - waiting) &&
           carry(place, target, waiting);
  }

  // A column that takes the lowest of these heads that has a place, or else a gap, or else -1.
  int place_for(RankSet heads, int other_than) const {
    int place = -1, gap = -1;
    for (int index = 0; index < kColumns; ++index) {
      if (index == other_than) continue;
      const int rank = front_rank(index);
      if (rank == 0) gap = index;
      if ((heads << 1 >> rank & 1) && (place < 0 || rank < front_rank(place))) place = index;
    }
    return place < 0 ? gap : place;
  }

  // As few runs wait in a gap as will let the other gaps carry the rest.
  int head_for_gap(RankSet heads, int target) const {
    int gaps = 0;
    for (int index = 0; index < kColumns; ++index)
      gaps += index != target && front_rank(index) == 0;
    while (std::popcount(heads) > 1 << (gaps - 1)) heads &= heads - 1;
    return std::countr_zero(heads);
  }

  bool make(Move move) {
    const int runs = layout_.runs;
    made_.push_back(move);
    layout_ = layouts_.after(layout_, move);
    return layout_.runs == runs && !layouts_.column(layout_, move.source).is_turning();
  }

  Layouts& layouts_;
  Layout layout_;
  Line& made_;
};

}  // namespace spider::player
