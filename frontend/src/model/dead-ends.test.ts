import assert from "node:assert/strict";
import { test } from "node:test";
import { deadEnd } from "./dead-ends.ts";
import { tableOf } from "./testing.ts";

test("a card that can only go back and forth is a dead end", () => {
  assert.equal(deadEnd(tableOf("# 9S 8S | # 9H")), "no-moves");
});

test("a shuffle that leads to a turned card is no dead end", () => {
  assert.equal(deadEnd(tableOf("# 9S 8H | # 9H | # KS TH")), null);
});

test("nothing is stuck while there is stock, or a face is on its way", () => {
  assert.equal(deadEnd(tableOf("# 9S", 1)), null);
  assert.equal(deadEnd(tableOf("# ?")), null);
});

test("nine cards can't fill ten columns for a deal, which only the standard rule needs", () => {
  assert.equal(deadEnd(tableOf(" ", 1)), "too-few-cards");
  assert.equal(deadEnd(tableOf(" ", 1, true)), null);
  assert.equal(deadEnd(tableOf(" | 9S 8S", 1)), null);
});
