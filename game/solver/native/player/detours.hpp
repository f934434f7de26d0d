// Takes the needless moves out of a route.
#pragma once

#include <numeric>
#include <optional>
#include <span>

#include "table.hpp"

namespace spider::player {

// Leaves out each move in turn, and then makes whichever of the later ones are still legal. If that
// ends in the same layout, it is the new route.
class Detours {
 public:
  static Line removed(const Table& table, const Line& route) {
    if (route.size() < 2) return route;
    Marked at(table), end = at;
    std::vector<Errand> errands;
    for (const Move move : route) {
      errands.push_back(end.errand_of(move));
      end.shift(move);
    }
    const Line made = shortest(at, errands, end.hash());
    if (at.hash() != end.hash()) return route;
    return made.size() < route.size() ? removed(table, made) : made;
  }

 private:
  using Mark = std::uint8_t;  // tells a card from its twins
  static constexpr Mark kGap = kPackSize;

  // A move by its cards, which still means something when they are in other columns.
  struct Errand {
    Mark head, onto;
  };

  class Marked {
   public:
    explicit Marked(const Table& table) : table_(table) {
      for (Mark next = 0, index = 0; index < kColumns; ++index) {
        for (Mark height = 0; height < table.columns[index].size; ++height) {
          marks_[index][height] = next;
          places_[next++] = {index, height};
        }
      }
    }

    Errand errand_of(Move move) const {
      const int height = size(move.target);
      return {marks_[move.source][size(move.source) - move.count],
              height == 0 ? kGap : marks_[move.target][height - 1]};
    }

    std::optional<Move> move_for(Errand errand) const {
      if (!is_on_table(errand.head)) return {};
      const auto [source, height] = places_[errand.head];
      int target = 0;
      if (errand.onto == kGap) {
        if (height + table_.columns[source].down == 0) return {};
        while (target < kColumns && !table_.columns[target].is_gap()) ++target;
      } else {
        target = places_[errand.onto].column;
        if (!is_on_table(errand.onto) || places_[errand.onto].height + 1 < size(target)) return {};
      }
      const Move move = spider::shift(source, target, size(source) - height);
      return table_.allows(move) && table_.turning_column() < 0 ? std::optional(move)
                                                                : std::nullopt;
    }

    void shift(Move move) {
      for (int i = 0; i < move.count; ++i) {
        const Mark mark = marks_[move.source][size(move.source) - move.count + i];
        places_[mark] = {move.target, Mark(size(move.target) + i)};
        marks_[move.target][places_[mark].height] = mark;
      }
      table_.shift(move);
    }

    // The same for every order of the columns.
    std::uint64_t hash() const {
      std::uint64_t total = 0;
      for (const Column& column : table_.columns) {
        total += std::accumulate(
            column.up.begin(), column.up.begin() + column.size, scramble(1 + column.down),
            [](std::uint64_t hash, Card card) { return scramble(hash + card); });
      }
      return total;
    }

   private:
    struct Place {
      std::uint8_t column, height;
    };

    int size(int column) const { return table_.columns[column].size; }
    bool is_on_table(Mark mark) const {
      const auto [column, height] = places_[mark];
      return height < size(column) && marks_[column][height] == mark;
    }

    Table table_;
    std::array<std::array<Mark, kPackSize>, kColumns> marks_{};
    std::array<Place, kPackSize> places_{};
  };

  static Line shortest(Marked& at, std::span<const Errand> errands, std::uint64_t goal) {
    Line made;
    for (std::size_t next = 0; next < errands.size(); ++next) {
      const std::optional<Move> move = at.move_for(errands[next]);
      if (!move || hash_after(at, errands.subspan(next + 1)) == goal) continue;
      made.push_back(*move);
      at.shift(*move);
    }
    return made;
  }

  static std::uint64_t hash_after(Marked table, std::span<const Errand> errands) {
    for (const Errand errand : errands) {
      if (const std::optional<Move> move = table.move_for(errand)) table.shift(*move);
    }
    return table.hash();
  }
};

}  // namespace spider::player
