import assert from "node:assert/strict";
import { test } from "node:test";
import { gestureRefusal } from "../model/choices.ts";
import { DEAL, parseMove, UNDO } from "../model/moves.ts";
import { refusal } from "../model/rules.ts";
import { tableOf } from "../model/testing.ts";
import { describeRefusal } from "./words.ts";

for (const [columns, written, words] of [
  ["9S | 5H", "1-2", "The 9 of spades can’t go on the 5 of hearts: it needs any 10."],
  [
    "KS | 5H",
    "1-2",
    "The king of spades can’t go on the 5 of hearts: a king moves only to an empty column.",
  ],
  ["QS | AH", "1-2", "The queen of spades can’t go on the ace of hearts: nothing goes on an ace."],
  [
    "9S 8H | TS",
    "1-2x2",
    "The 9 of spades and the 8 of hearts differ in suit, so they can’t move together.",
  ],
  [
    "9S 4S 3H | TS",
    "1-2x3",
    "The 4 of spades doesn’t follow the 9 of spades, so they can’t move together.",
  ],
  [
    "9S 8H 7S | TS | ",
    "1-2x3",
    "The cards from the 9 of spades mix suits. Moving them takes 2 spare empty columns.",
  ],
  ["# 8H | TS", "1-2x2", "That card is face down. It turns once nothing covers it."],
  ["9S | # ?", "1-2", "A card is still on its way from the server."],
  [" | TS", "1-2", "Column 1 is empty."],
  ["9S | | TS", "D", "Column 2 is empty. Put a card in every column before you deal."],
] as const) {
  test(`${written} on ${columns} is refused with its reason`, () => {
    const [table, move] = [tableOf(columns, 1), parseMove(written)];
    assert.ok(move !== UNDO);
    const refused = move === DEAL ? refusal(table, move) : gestureRefusal(table, move);
    assert.equal(refused && describeRefusal(refused), words);
  });
}
