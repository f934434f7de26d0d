import type { CardId } from "./cards.ts";
import type { Shift } from "./moves.ts";
import {
  awaitsFace,
  COLUMN_COUNT,
  COLUMNS,
  columnAt,
  faceDownCount,
  isWon,
  type Position,
  runLength,
  type Table,
} from "./position.ts";
import { landingRefusal, play } from "./rules.ts";

export type DeadEnd = "no-moves" | "too-few-cards";

/** Past this many positions the search gives up, and the game is not called stuck. */
const SEARCH_LIMIT = 400;

function legalShifts(table: Table): Shift[] {
  const shifts = [];
  for (const source of COLUMNS) {
    const length = runLength(columnAt(table.position, source), table.faces);
    for (let count = 1; count <= length; count++) {
      for (const target of COLUMNS) {
        const shift = { source, target, count };
        if (!landingRefusal(table, shift)) shifts.push(shift);
      }
    }
  }
  return shifts;
}

/** Whether every line of moves from here only shuffles cards, turning none and ending no run. */
function goesNowhere(table: Table): boolean {
  const { position: start, faces } = table;
  const faceDown = faceDownCount(start);
  const written = (id: CardId): string => `${faces[id]?.rank}${faces[id]?.suit}`;
  // Twin cards, and columns that have changed places, make no new position.
  const key = ({ columns }: Position): string =>
    columns
      .map(({ cards, down }) => `${down} ${cards.slice(down).map(written)}`)
      .sort()
      .join("|");
  // A map visits the entries that are added while it is being walked.
  const reached = new Map([[key(start), start]]);
  for (const position of reached.values()) {
    for (const shift of legalShifts({ ...table, position })) {
      const next = play(position, faces, shift);
      if (faceDownCount(next) < faceDown || next.runs.length > start.runs.length) return false;
      reached.set(key(next), next);
    }
    if (reached.size > SEARCH_LIMIT) return false;
  }
  return true;
}

/** The dead end that the game has provably reached, or null. */
export function deadEnd(table: Table): DeadEnd | null {
  const { position, faces, relaxed } = table;
  if (isWon(position) || position.columns.some((column) => awaitsFace(column, faces))) return null;
  if (position.dealsLeft === 0) return goesNowhere(table) ? "no-moves" : null;
  const cardCount = position.columns.reduce((sum, column) => sum + column.cards.length, 0);
  return !relaxed && cardCount < COLUMN_COUNT ? "too-few-cards" : null;
}
