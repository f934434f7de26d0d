import assert from "node:assert/strict";
import { test } from "node:test";
import { finishingMoves } from "./finish.ts";
import { writeMove } from "./moves.ts";
import { tableOf } from "./testing.ts";

const HIGH = "KS QS JS TS 9S 8S";
const finish = (columns: string, dealsLeft = 0) =>
  finishingMoves(tableOf(columns + " |".repeat(9), dealsLeft))?.map(writeMove);

test("runs are joined in an order that uncovers the buried ones", () => {
  assert.deepEqual(finish(`${HIGH} | 4S 3S 2S AS 7S 6S 5S`), ["2-1x3", "2-1x4"]);
});

test("a run that must first step aside is the player's to move", () => {
  assert.equal(finish(`${HIGH} | 7S 6S 5S 2S AS 4S 3S`), undefined);
});

test("nothing is finished while a card is hidden", () => {
  const low = "7S 6S 5S 4S 3S 2S AS";
  assert.deepEqual(finish(`${HIGH} | ${low}`), ["2-1x7"]);
  assert.equal(finish(`${HIGH} | ${low}`, 1), undefined);
  assert.equal(finish(`${HIGH} | # ${low}`), undefined);
});
