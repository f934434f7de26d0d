import assert from "node:assert/strict";
import { test } from "node:test";
import { bins, type Tally } from "./bins.ts";

test("one long struggle shares the first bar, and everyone is counted once", () => {
  const crowd = Array.from({ length: 40 }, (_, at): Tally => [1160 + at, 1]);
  const { low, step, counts } = bins([[-4000, 1], ...crowd], [1204]);
  assert.deepEqual([low, step], [1070, 10]);
  assert.deepEqual(counts, [1, 0, 0, 0, 0, 0, 0, 0, 0, 10, 10, 10, 10, 0]);
});
