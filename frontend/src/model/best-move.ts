/** Where a tap sends cards. `benchmarks.table_model` measures it against the computer player. */

import { followsInSuit } from "./cards.ts";
import { type Destination, destinations, type Grip } from "./choices.ts";
import type { Shift } from "./moves.ts";
import { columnAt, faceAt, runLength, type Table } from "./position.ts";

/** Higher is better: the same suit, then another suit, then an empty column. */
function merit({ position, faces }: Table, { shift, fit }: Destination): number {
  const target = columnAt(position, shift.target);
  const [inSuit, inSequence] = [runLength(target, faces), runLength(target, faces, true)];
  if (fit === "same-suit") return 200 + 2 * inSuit + inSequence;
  if (fit === "empty") return 0;
  const wantedInSuit = position.columns.some((column) =>
    followsInSuit(faceAt(column, faces, runLength(column, faces)), faceAt(target, faces, 1)),
  );
  return (wantedInSuit ? 50 : 100) + inSequence - inSuit;
}

/** The best place for the cards. If no column takes them, more of their run goes with them. */
export function bestMove(table: Table, { source, count }: Grip): Shift | null {
  const [best] = destinations(table, { source, count }).sort(
    (a, b) => merit(table, b) - merit(table, a),
  );
  if (best) return best.shift;
  const more = count < runLength(columnAt(table.position, source), table.faces);
  return more ? bestMove(table, { source, count: count + 1 }) : null;
}
