import assert from "node:assert/strict";
import { test } from "node:test";
import { destinations, gestureRefusal, liftable, singleMoves } from "./choices.ts";
import { writeMove } from "./moves.ts";
import { play, refusal } from "./rules.ts";
import { tableOf } from "./testing.ts";

test("an adjustable grip offers every column that takes some part of the run", () => {
  const table = tableOf("7S 6S 5S | 6H | 8S | ");
  const offered = (adjustable: boolean) =>
    destinations(table, { source: 0, count: 3 }, adjustable).map(
      ({ shift, fit }) => `${writeMove(shift)} ${fit}`,
    );
  assert.deepEqual(offered(false), ["1-3x3 same-suit", "1-4x3 empty"]);
  assert.deepEqual(offered(true), ["1-2 other-suit", "1-3x3 same-suit", "1-4x3 empty"]);
});

test("each free column doubles the groups that can be lifted", () => {
  const mixed = "9S 8H 7S 6H 5S";
  const lifts = ["", " | ", " | | ", " | | | "].map((gaps) => liftable(tableOf(mixed + gaps), 0));
  assert.deepEqual(lifts, [1, 2, 4, 5]);
});

test("an empty target is not also a place to park", () => {
  assert.equal(
    gestureRefusal(tableOf("9S 8H | "), { source: 0, target: 1, count: 2 })?.why,
    "too-few-spaces",
  );
});

for (const [cards, gaps, cost] of [
  ["9S 8H", 1, 3],
  ["9S 8S 7H 6H", 1, 3],
  ["9S 8H 7S", 2, 5],
  ["9S 8H 7S 6H", 2, 9],
  ["9S 8H 7S 6H", 3, 7],
  ["9S 8H 7S 6H 5S 4H 3S 2H", 3, 27],
] as const) {
  test(`${cards} crosses ${gaps} free columns in ${cost} legal moves`, () => {
    let table = tableOf(`# ${cards} | TH${" |".repeat(gaps)}`);
    const [source, target] = table.position.columns;
    const moves = singleMoves(table, { source: 0, target: 1, count: cards.split(" ").length });
    for (const move of moves) {
      assert.equal(refusal(table, move), null);
      table = { ...table, position: play(table.position, table.faces, move) };
    }
    assert.equal(moves.length, cost);
    assert.deepEqual(
      table.position.columns[1]?.cards,
      target?.cards.concat(source?.cards.slice(1) ?? []),
    );
  });
}
