import assert from "node:assert/strict";
import { test } from "node:test";
import { parsePosition, positionFault, writePosition } from "./position-text.ts";

const OPENING = "5:8H/5:JS/5:3S/5:QH/4:TS/4:7H/4:6S/4:7H/4:4H/4:KS 2 5";

test("a position reads back as it was written, however it is typed", () => {
  const typed = " 5: 8h / 5:j♠\ufe0f/5:3s/5:Q♥/\n4:10s/4:7H/4:6S/4:7H/4:4H/4:KS  2 5\n";
  for (const text of [OPENING, typed, OPENING.replaceAll(" ", "_")])
    assert.equal(writePosition(parsePosition(text)), OPENING);
  const late = "KSQSJSTS9S8S/-/7S6S5S4S3S2SAS/-/-/-/-/-/-/- 1 0 SSSSSSS relaxed";
  assert.equal(writePosition(parsePosition(late)), late);
  assert.equal(positionFault(parsePosition(late)), null);
});

test("tens, dashes and other packs' suits are read as players write them", () => {
  const read = (text: string) => writePosition(parsePosition(text));
  assert.equal(read(OPENING.replace("TS", "0s")), OPENING);
  assert.equal(read(OPENING.replace("4:6S", "4:9s-8s")), OPENING.replace("4:6S", "4:9S8S"));
  assert.equal(read(OPENING.replaceAll("H", "D")), OPENING);
  assert.equal(read(OPENING.replaceAll("H", "D").replaceAll("S", "C")), OPENING);
  assert.equal(read(OPENING.replaceAll("H", "C")), OPENING);
});

test("text that is no position names its fault", () => {
  assert.throws(() => parsePosition(OPENING.slice(0, -4)), /the suits/);
  assert.throws(() => parsePosition(OPENING.replace("3S", "3X")), /Column 3/);
  assert.throws(() => parsePosition(OPENING.slice(5)), /9 columns/);
});

test("an impossible position names its cause", () => {
  const fault = (text: string) => positionFault(parsePosition(text)) ?? "";
  assert.match(fault(`${"4:AS/".repeat(9)}4:KS 1 5`), /A♠ appears 9 times, and this pack holds 8/);
  assert.match(fault(OPENING.replace("8H", "8C")), /8♣ appears 1 time, and this pack holds 0/);
  assert.match(fault(OPENING.replace("JS", "KSQSJSTS9S8S7S6S5S4S3S2SAS")), /2 holds a whole run/);
  assert.match(fault(OPENING.replace("JS", "")), /Column 2 needs a card/);
  assert.match(fault(OPENING.replace(/5$/, "4")), /hold 54 cards.*hold 64/);
});
