#include "validate.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace spider {
namespace {

void require(bool holds, const std::string& fault) {
  if (!holds) throw std::invalid_argument("Malformed position: " + fault + ".");
}

bool is_card(int code) {
  return code > 0 && code <= make_card(kKing, kSuits - 1) && rank_of(Card(code)) >= 1 &&
         rank_of(Card(code)) <= kKing;
}

bool holds_complete_run(const std::vector<int>& up) {
  int length = 1;
  for (size_t i = 1; i < up.size() && length < kRanks; ++i)
    length = up[i - 1] == up[i] + 1 ? length + 1 : 1;
  return length == kRanks;
}

void validate_pack(const std::vector<int>& cards, int runs) {
  const size_t expected = kPackSize - kRanks * runs;
  require(cards.size() == expected, "with " + std::to_string(runs) + " runs off it needs " +
                                        std::to_string(expected) + " cards, not " +
                                        std::to_string(cards.size()));
  require(std::ranges::all_of(cards, is_card), "a card has no such rank or suit");

  std::array<std::array<int, kKing>, kSuits> copies{};
  for (int code : cards) ++copies[suit_of(Card(code))][rank_of(Card(code)) - 1];
  for (const auto& suit : copies)
    require(std::ranges::count(suit, suit[0]) == kKing,
            "its cards are not whole sets, ace to king");
}

}  // namespace

void validate(const Layout& layout) {
  require(layout.down.size() == kColumns && layout.up.size() == kColumns, "it needs 10 columns");
  require(layout.runs >= 0 && layout.runs <= kRunsToWin, "runs must be from 0 to 8");
  require(layout.stock.size() % kColumns == 0 && layout.stock.size() <= kStockRows * kColumns,
          "the stock must be at most five rows of ten cards");

  std::vector<int> cards = layout.stock;
  for (int index = 0; index < kColumns; ++index) {
    cards.insert(cards.end(), layout.down[index].begin(), layout.down[index].end());
    cards.insert(cards.end(), layout.up[index].begin(), layout.up[index].end());
  }
  validate_pack(cards, layout.runs);

  for (int index = 0; index < kColumns; ++index) {
    const std::string name = "column " + std::to_string(index + 1);
    require(layout.down[index].empty() || !layout.up[index].empty(),
            name + " has its front card face down");
    require(!holds_complete_run(layout.up[index]), name + " holds a complete run");
  }
}

}  // namespace spider
