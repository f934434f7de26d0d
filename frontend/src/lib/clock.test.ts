import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { Countdown } from "./clock.ts";

function countFrom(seconds: number, { mock }: TestContext) {
  const device = { date: 1e12, awake: 0, shown: [] as number[] };
  mock.method(Date, "now", () => device.date);
  mock.method(performance, "now", () => device.awake);
  mock.timers.enable({ apis: ["setInterval"] });
  new Countdown((left) => device.shown.push(left)).set(seconds);
  return (date: number, awake: number): number[] => {
    device.date += 1000 * date;
    device.awake += 1000 * awake;
    mock.timers.tick(1000);
    return device.shown;
  };
}

test("a countdown is right after the phone has slept", (context) => {
  assert.deepEqual(countFrom(600, context)(400, 1), [600, 200]);
});

test("a countdown goes on when the date is set back", (context) => {
  assert.deepEqual(countFrom(600, context)(-3600, 5), [600, 595]);
});

test("a countdown reaches zero once", (context) => {
  const pass = countFrom(1.5, context);
  pass(1, 1);
  pass(9, 9);
  assert.deepEqual(pass(1, 1), [2, 1, 0]);
});
