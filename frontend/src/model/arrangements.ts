/*
 * Columns for a search. Each is a string, which is quick to copy and to compare. A card is the
 * character `16 * suit + rank`, so a card is one more than the card that follows it in suit.
 */

import { KING, SUITS } from "./cards.ts";
import type { Shift } from "./moves.ts";
import type { Table } from "./position.ts";

export type Arrangement = readonly string[];

export interface Step extends Shift {
  readonly next: Arrangement;
  /** Whether a whole run goes onto its own suit. */
  readonly joins: boolean;
  readonly completes: boolean;
  readonly turns: boolean;
}

const RANK_BITS = 15;
/** Stands for all of a column's face-down cards. No card follows it. */
const FACE_DOWN = "~";

export function arrangementOf({ position, faces }: Table): Arrangement {
  return position.columns.map(({ cards, down }) => {
    const shown = cards.slice(down).flatMap((id) => faces[id] ?? []);
    const codes = shown.map(({ suit, rank }) => 16 * SUITS.indexOf(suit) + rank);
    return (down ? FACE_DOWN : "") + String.fromCharCode(...codes);
  });
}

/** The same for columns that have only changed places. */
export function keyOf(columns: Arrangement): string {
  return [...columns].sort().join("|");
}

/** The cards that have yet to be put on the next of their suit. A move puts only one there. */
export function looseCards(columns: Arrangement): number {
  const cards = columns.join(FACE_DOWN);
  let loose = 0;
  for (let at = 0; at < cards.length; at++) {
    const card = cards.charCodeAt(at);
    if ((card & RANK_BITS) < KING && cards.charCodeAt(at - 1) !== card + 1) loose += 1;
  }
  return loose;
}

/** The index of the back card of the run that ends a column. */
function runStart(column: string): number {
  let start = column.length - 1;
  while (start > 0 && column.charCodeAt(start - 1) === column.charCodeAt(start) + 1) start -= 1;
  return start;
}

/** Every move of cards, with the first empty column standing for them all. */
export function stepsFrom(columns: Arrangement): Step[] {
  const steps = [];
  const gap = columns.indexOf("");
  for (const [source, from] of columns.entries()) {
    const start = runStart(from);
    for (let cut = start; from && cut < from.length; cut++) {
      const card = from.charCodeAt(cut);
      for (const [target, onto] of columns.entries()) {
        const front = onto.charCodeAt(onto.length - 1);
        const fits = (front & RANK_BITS) === (card & RANK_BITS) + 1;
        if (target === source || !(fits || target === gap)) continue;
        const [left, joined] = [from.slice(0, cut), onto + from.slice(cut)];
        const completes = joined.length - runStart(joined) === KING;
        const rest = completes ? joined.slice(0, -KING) : joined;
        const next = [...columns];
        next[source] = left;
        next[target] = rest;
        const joins = cut === start && front === card + 1;
        const turns = left === FACE_DOWN || rest === FACE_DOWN;
        steps.push({ source, target, count: from.length - cut, next, joins, completes, turns });
      }
    }
  }
  return steps;
}
