import { arrangementOf, keyOf, stepsFrom } from "./arrangements.ts";
import { awaitsAnyFace, COLUMN_COUNT, isWon, type Table } from "./position.ts";

export type DeadEnd = "no-moves" | "too-few-cards";

/** Past this many arrangements the search gives up, and the game is not called stuck. */
const SEARCH_LIMIT = 100_000;

/** Whether every line of moves from here only shuffles cards, turning none and ending no run. */
function goesNowhere(table: Table): boolean {
  const start = arrangementOf(table);
  // A map visits the entries that are added while it is being walked.
  const reached = new Map([[keyOf(start), start]]);
  for (const columns of reached.values()) {
    for (const { next, turns, completes } of stepsFrom(columns)) {
      if (turns || completes || reached.size > SEARCH_LIMIT) return false;
      reached.set(keyOf(next), next);
    }
  }
  return true;
}

/** The dead end that the game has provably reached, or null. It can take seconds. */
export function deadEnd(table: Table): DeadEnd | null {
  const { position, relaxed } = table;
  if (isWon(position) || awaitsAnyFace(table)) return null;
  if (position.dealsLeft === 0) return goesNowhere(table) ? "no-moves" : null;
  const cardCount = position.columns.reduce((sum, column) => sum + column.cards.length, 0);
  return !relaxed && cardCount < COLUMN_COUNT ? "too-few-cards" : null;
}
