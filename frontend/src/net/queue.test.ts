import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { noteSignedIn } from "./owner.ts";
import { add, takeOverOldQueues, waiting } from "./queue.ts";
import { readStored, writeStored } from "./storage.ts";

beforeEach(() => {
  const items: Record<string, string> = Object.create({
    getItem: (key: string) => items[key] ?? null,
    setItem: (key: string, value: string) => Object.assign(items, { [key]: value }),
    removeItem: (key: string) => delete items[key],
  });
  Object.defineProperty(globalThis, "localStorage", { value: items, configurable: true });
});

function pathsFor(...ids: number[]): string[] {
  noteSignedIn(ids);
  return waiting().map(({ path }) => path);
}

test("a guest's request waits for that guest, or for the player that they become", () => {
  noteSignedIn([7]);
  add("POST", "/puzzles/1/tries", {});
  assert.deepEqual(pathsFor(), []);
  assert.deepEqual(pathsFor(8), []);
  assert.deepEqual(pathsFor(9, 7), ["/puzzles/1/tries"]);
});

test("what earlier releases left unsent is taken over once, each for its owner", () => {
  const unsent = [
    { path: "/puzzles/1/tries", moves: ["1-2"], owner: 3 },
    { path: "/lessons/move/tries", moves: [] },
  ];
  writeStored("spider.puzzles", { version: 1, underWay: { 2: ["3-4"] }, unsent });
  writeStored("spider.preferences", { version: 1, choices: {}, unsent: { felt: "wine" } });
  noteSignedIn([7]);
  takeOverOldQueues();
  takeOverOldQueues();
  assert.deepEqual(
    waiting().map(({ path, body }) => [path, body]),
    [
      ["/me", { preferences: { felt: "wine" } }],
      ["/lessons/move/tries", { moves: [] }],
    ],
  );
  assert.deepEqual(pathsFor(3), ["/puzzles/1/tries"]);
  assert.deepEqual(readStored("spider.puzzles"), {
    version: 1,
    underWay: { 2: ["3-4"] },
    owner: 7,
  });
});
