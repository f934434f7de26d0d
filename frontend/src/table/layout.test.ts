import assert from "node:assert/strict";
import { test } from "node:test";
import { Layout } from "./layout.ts";

for (const [width, height, rail] of [
  [320, 410, 0],
  [360, 484, 0],
  [667, 375, 92],
  [844, 390, 92],
  [1440, 794, 0],
] as const) {
  test(`on a ${width} by ${height} board, every card of a 35-card column shows`, () => {
    const layout = new Layout({ width, height, rail, mirrored: false });
    for (const down of [0, 5]) {
      const column = { cards: Array.from({ length: 35 }, (_, id) => id), down };
      const front = layout.cardBox(column, 9, 34);
      assert.ok(layout.steps(column).up >= 9);
      assert.ok(front.y + layout.cardWidth * 0.4 <= height);
      assert.ok(front.x + front.width <= width - rail);
    }
  });

  test(`on a ${width} by ${height} board, the left hand swaps the stock and the runs`, () => {
    const [right, left] = [false, true].map(
      (mirrored) => new Layout({ width, height, rail, mirrored }),
    );
    assert.ok(right && right.runBox(7).x + right.runBox(7).width < right.stockArea().x);
    assert.ok(left && left.stockArea().x + left.stockArea().width < left.runBox(7).x);
  });
}
