/** What a player can do with cards in one gesture, which may take several single moves. */

import type { Shift } from "./moves.ts";
import { COLUMNS, columnAt, emptyColumns, faceAt, runLength, type Table } from "./position.ts";
import { landingRefusal, liftRefusal, type Refusal } from "./rules.ts";

/** The front `count` cards of a column. */
export interface Grip {
  readonly source: number;
  readonly count: number;
}

export interface Destination {
  readonly shift: Shift;
  readonly fit: "same-suit" | "other-suit" | "empty";
}

/** The sizes of the one-suit runs that the gripped cards fall into, from the front. */
function suitGroups({ position, faces }: Table, { source, count }: Grip): number[] {
  const column = columnAt(position, source);
  const groups = [];
  let size = 0;
  for (let depth = 1; depth <= count; depth++) {
    size += 1;
    const changes = faceAt(column, faces, depth)?.suit !== faceAt(column, faces, depth + 1)?.suit;
    if (depth === count || changes) {
      groups.push(size);
      size = 0;
    }
  }
  return groups;
}

/** Each free column doubles the number of groups that can be carried. */
function spacesNeeded(table: Table, grip: Grip): number {
  return Math.ceil(Math.log2(suitGroups(table, grip).length));
}

/** Why these cards cannot be picked up, or null if they can. */
export function gripRefusal(table: Table, grip: Grip, target?: number): Refusal | null {
  const refusal = liftRefusal(table, grip.source, grip.count);
  const gaps = emptyColumns(table.position);
  if (refusal?.why !== "mixed-suits" || gaps.length === 0 || table.oneRunAtATime) return refusal;
  const needed = spacesNeeded(table, grip);
  if (needed <= gaps.filter((gap) => gap !== target).length) return null;
  const card = faceAt(columnAt(table.position, grip.source), table.faces, grip.count);
  return card ? { why: "too-few-spaces", card, needed } : refusal;
}

export function gestureRefusal(table: Table, shift: Shift): Refusal | null {
  return gripRefusal(table, shift, shift.target) ?? landingRefusal(table, shift);
}

/** The most cards that can be picked up from a column. */
export function liftable(table: Table, source: number): number {
  let count = runLength(columnAt(table.position, source), table.faces, true);
  while (count > 0 && gripRefusal(table, { source, count })) count -= 1;
  return count;
}

/** The fewest single moves that carry `groups` across, parking them on `spaces` on the way. */
function carry(groups: number[], source: number, target: number, spaces: number[]): Shift[] {
  const [first = 0] = groups;
  const [space, ...others] = spaces;
  if (groups.length === 1 || space === undefined) return [{ source, target, count: first }];
  // Parked groups move twice, so park as few as leaves the rest cheap to carry.
  const parked = cheapestSplit(groups.length, spaces.length).parked;
  const front = groups.slice(0, parked);
  return [
    ...carry(front, source, space, others),
    ...carry(groups.slice(parked), source, target, others),
    ...carry(front, space, target, others),
  ];
}

function cheapestSplit(groups: number, spaces: number): { parked: number; moves: number } {
  if (groups <= spaces + 1) return { parked: 1, moves: 2 * groups - 1 };
  let best = { parked: 1, moves: Number.POSITIVE_INFINITY };
  for (let parked = 1; spaces > 0 && parked <= groups / 2; parked++) {
    const moves =
      2 * cheapestSplit(parked, spaces - 1).moves +
      cheapestSplit(groups - parked, spaces - 1).moves;
    if (moves < best.moves) best = { parked, moves };
  }
  return best;
}

/** The single moves of a gesture that `gestureRefusal` allows. */
export function singleMoves(table: Table, shift: Shift): Shift[] {
  const spaces = emptyColumns(table.position).filter((gap) => gap !== shift.target);
  return carry(suitGroups(table, shift), shift.source, shift.target, spaces);
}

/** The shift to `target` with however many of the source's cards fit on its front card. */
export function fittedShift(table: Table, grip: Grip, target: number): Shift {
  const front = faceAt(columnAt(table.position, grip.source), table.faces, 1);
  const onto = faceAt(columnAt(table.position, target), table.faces, 1);
  const count = front && onto ? onto.rank - front.rank : 0;
  const fits = count >= 1 && count <= liftable(table, grip.source);
  return { source: grip.source, target, count: fits ? count : grip.count };
}

/** Every column that takes the cards. With `adjustable`, that takes any part of their run. */
export function destinations(table: Table, grip: Grip, adjustable = false): Destination[] {
  const { position, faces } = table;
  return COLUMNS.flatMap((target): Destination[] => {
    const { source, count } = grip;
    const shift = adjustable ? fittedShift(table, grip, target) : { source, target, count };
    if (gestureRefusal(table, shift)) return [];
    const onto = faceAt(columnAt(position, target), faces, 1);
    if (!onto) return [{ shift, fit: "empty" }];
    const card = faceAt(columnAt(position, source), faces, shift.count);
    return [{ shift, fit: card?.suit === onto.suit ? "same-suit" : "other-suit" }];
  });
}
