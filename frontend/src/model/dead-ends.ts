import { KING, SUITS } from "./cards.ts";
import { awaitsAnyFace, COLUMN_COUNT, isWon, type Table } from "./position.ts";

export type DeadEnd = "no-moves" | "too-few-cards";

/** Past this many arrangements the search gives up, and the game is not called stuck. */
const SEARCH_LIMIT = 100_000;

/*
 * The search writes a column as a string, which makes it quick to copy and to compare. A card is
 * the character `16 * suit + rank`, so a card is one more than the card that follows it in suit.
 */
const RANK_BITS = 15;
/** Stands for all of a column's face-down cards. No card follows it. */
const FACE_DOWN = "~";
const BETWEEN_COLUMNS = "|";

function writeColumns({ position, faces }: Table): string[] {
  return position.columns.map(({ cards, down }) => {
    const shown = cards.slice(down).flatMap((id) => faces[id] ?? []);
    const codes = shown.map(({ suit, rank }) => 16 * SUITS.indexOf(suit) + rank);
    return (down ? FACE_DOWN : "") + String.fromCharCode(...codes);
  });
}

/** The index of the back card of the run that ends a column. */
function runStart(column: string): number {
  let start = column.length - 1;
  while (start > 0 && column.charCodeAt(start - 1) === column.charCodeAt(start) + 1) start -= 1;
  return start;
}

/** Each arrangement that is one move away, or null if a move turns a card or completes a run. */
function neighbours(columns: string[]): string[][] | null {
  const found = [];
  const gap = columns.indexOf("");
  for (const [source, from] of columns.entries()) {
    for (let cut = runStart(from); from && cut < from.length; cut++) {
      const rank = from.charCodeAt(cut) & RANK_BITS;
      for (const [target, onto] of columns.entries()) {
        const fits = (onto.charCodeAt(onto.length - 1) & RANK_BITS) === rank + 1;
        if (target === source || !(fits || target === gap)) continue;
        const [left, joined] = [from.slice(0, cut), onto + from.slice(cut)];
        if (left === FACE_DOWN || joined.length - runStart(joined) === KING) return null;
        found.push(columns.with(source, left).with(target, joined));
      }
    }
  }
  return found;
}

/** Whether every line of moves from here only shuffles cards, turning none and ending no run. */
function goesNowhere(table: Table): boolean {
  // Columns that have changed places make no new arrangement.
  const key = (columns: string[]): string => columns.sort().join(BETWEEN_COLUMNS);
  // A set visits the entries that are added while it is being walked.
  const reached = new Set([key(writeColumns(table))]);
  for (const arrangement of reached) {
    const next = neighbours(arrangement.split(BETWEEN_COLUMNS));
    if (!next || reached.size > SEARCH_LIMIT) return false;
    for (const columns of next) reached.add(key(columns));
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
