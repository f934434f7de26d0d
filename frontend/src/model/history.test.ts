import assert from "node:assert/strict";
import { test } from "node:test";
import { parseFaces } from "./cards.ts";
import { replay, START, score, upToFirstReveal } from "./history.ts";
import { numberedDeal } from "./numbered.ts";
import { unseenCards } from "./unseen.ts";

const faces = parseFaces(numberedDeal(2, 1));

test("undo restores the position and costs a point", () => {
  const history = replay(START, faces, ["D", "U"]);
  assert.deepEqual(history.position, START.position);
  assert.equal(score(history), 498);
});

test("redo lasts while the undone moves are played again, and ends with any other", () => {
  const undone = replay(START, faces, ["D", "D", "U", "U"]);
  assert.equal(replay(undone, faces, ["D"]).redo?.move, "D");
  assert.equal(replay(undone, faces, ["D", "D"]).redo, null);
  assert.equal(replay(undone, faces, ["1-2"]).redo, null);
});

test("a batch ends with the first move that deals or turns a card", () => {
  const dealt = replay(START, faces, ["D"]);
  assert.deepEqual(upToFirstReveal(dealt, faces, ["U", "D", "U"]), ["U", "D"]);
  assert.deepEqual(upToFirstReveal(dealt, faces, ["1-2", "1-3", "U"]), ["1-2", "1-3"]);
  assert.deepEqual(upToFirstReveal(dealt, faces, ["1-2", "U"]), ["1-2", "U"]);
});

test("the unseen count leaves out what is face up, and only that", () => {
  const unseen = unseenCards({ position: START.position, faces, relaxed: false }, 2);
  const hidden = faces.filter((_, id) => id < 44 || id >= 54);
  assert.deepEqual([...unseen.keys()], ["S", "H"]);
  for (const [suit, counts] of unseen) {
    const expected = counts.map(
      (_, index) => hidden.filter((card) => card?.suit === suit && card.rank === index + 1).length,
    );
    assert.deepEqual(counts, expected);
  }
});
