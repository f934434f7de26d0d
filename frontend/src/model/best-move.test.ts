import assert from "node:assert/strict";
import { test } from "node:test";
import { bestMove } from "./best-move.ts";
import { tableOf } from "./testing.ts";

const tap = (columns: string) => bestMove(tableOf(columns), { source: 0, count: 1 });
const best = (columns: string) => tap(columns)?.target;

test("the best place is the same suit, then another suit, then an empty column", () => {
  assert.equal(best("KS 5S | | 6H | 6S"), 3);
  assert.equal(best("KS 5S | | 6H | 9S"), 2);
  assert.equal(best("KS 5S | | 9H | 9S"), 1);
  assert.equal(best("KS 5S | 9S"), undefined);
});

test("in suit, the longest run wins", () => {
  assert.equal(best("KS 5S | 6S | 7S 6S | 7H 6S"), 2);
});

test("out of suit, a card that its own suit could go on is left free", () => {
  assert.equal(best("KS 5S | 6H | 6D | KS 5H"), 2);
});

test("a card that can go nowhere takes its run with it", () => {
  assert.deepEqual(tap("KS 7S 6S 5S | 8H"), { source: 0, target: 1, count: 3 });
});
