import { destinations } from "./choices.ts";
import type { Shift } from "./moves.ts";
import { COLUMNS, columnAt, faceDownCount, runLength, type Table } from "./position.ts";
import { play } from "./rules.ts";

/** Past this many arrangements the search gives up, and Finish is not offered. */
const SEARCH_LIMIT = 2000;

/** The moves that put a column's whole front run on the next card of its suit. */
function joins(table: Table): Shift[] {
  return COLUMNS.flatMap((source) => {
    const count = runLength(columnAt(table.position, source), table.faces);
    const places = destinations(table, { source, count });
    return places.filter(({ fit }) => fit === "same-suit").map(({ shift }) => shift);
  });
}

/**
 * The moves that win by joining runs in suit and nothing else, or null. No card may be hidden.
 * Each move makes one of the joins that are missing, so no other way to win is shorter.
 */
export function finishingMoves(start: Table): Shift[] | null {
  if (start.position.dealsLeft > 0 || faceDownCount(start.position) > 0) return null;
  const tried = new Set<string>();
  const search = (table: Table): Shift[] | null => {
    const { position, faces } = table;
    if (position.columns.every(({ cards }) => cards.length === 0)) return [];
    const key = position.columns.map(({ cards }) => cards).join("|");
    if (tried.has(key) || tried.size > SEARCH_LIMIT) return null;
    tried.add(key);
    for (const shift of joins(table)) {
      const rest = search({ ...table, position: play(position, faces, shift) });
      if (rest) return [shift, ...rest];
    }
    return null;
  };
  return search(start);
}
