import { type Card, type CardId, type Faces, KING, PACK_SIZE } from "./cards.ts";

export const COLUMN_COUNT = 10;
export const RUNS_TO_WIN = 8;
export const STOCK_DEALS = 5;
const OPENING_CARDS = PACK_SIZE - STOCK_DEALS * COLUMN_COUNT;

export const COLUMNS: readonly number[] = Array.from({ length: COLUMN_COUNT }, (_, index) => index);

export interface Column {
  /** From the back to the front. */
  readonly cards: readonly CardId[];
  /** How many of them lie face down. */
  readonly down: number;
}

export interface Position {
  readonly columns: readonly Column[];
  readonly dealsLeft: number;
  /** The runs taken off, each from king to ace. */
  readonly runs: readonly (readonly CardId[])[];
}

/** A position with what is needed to judge a move in it. */
export interface Table {
  readonly position: Position;
  readonly faces: Faces;
  readonly relaxed: boolean;
  /** Where each move counts, no gesture carries mixed suits by way of empty columns. */
  readonly oneRunAtATime?: boolean;
}

export function opening(): Position {
  const columns = COLUMNS.map((first) => {
    const cards = [];
    for (let id = first; id < OPENING_CARDS; id += COLUMN_COUNT) cards.push(id);
    return { cards, down: cards.length - 1 };
  });
  return { columns, dealsLeft: STOCK_DEALS, runs: [] };
}

/** The cards that are dealt when this many deals are left, from left to right. */
export function stockRow(dealsLeft: number): CardId[] {
  return COLUMNS.map((column) => PACK_SIZE - dealsLeft * COLUMN_COUNT + column);
}

export function columnAt(position: Position, index: number): Column {
  const column = position.columns[index];
  if (!column) throw new RangeError(`There is no column ${index + 1}.`);
  return column;
}

export function emptyColumns(position: Position): number[] {
  return COLUMNS.filter((index) => columnAt(position, index).cards.length === 0);
}

/** The face of the card `depth` places from the front, which is 1. Null unless it shows. */
export function faceAt(column: Column, faces: Faces, depth: number): Card | null {
  const index = column.cards.length - depth;
  const id = column.cards[index];
  return id === undefined || index < column.down ? null : (faces[id] ?? null);
}

/** How many cards at the front descend rank by rank, in one suit unless `mixed`. */
export function runLength(column: Column, faces: Faces, mixed = false): number {
  let front = faceAt(column, faces, 1);
  let length = 0;
  while (front) {
    length += 1;
    const behind = faceAt(column, faces, length + 1);
    const follows = behind?.rank === front.rank + 1 && (mixed || behind.suit === front.suit);
    front = follows ? behind : null;
  }
  return length;
}

export function hasWholeRun(column: Column, faces: Faces): boolean {
  return runLength(column, faces) === KING;
}

export function faceDownCount(position: Position): number {
  return position.columns.reduce((sum, column) => sum + column.down, 0);
}

export function isWon(position: Position): boolean {
  return position.runs.length === RUNS_TO_WIN;
}

/** Whether the column's front card has been turned or dealt, but its face has yet to arrive. */
export function awaitsFace(column: Column, faces: Faces): boolean {
  return column.cards.length > 0 && !faceAt(column, faces, 1);
}

export function awaitsAnyFace({ position, faces }: Table): boolean {
  return position.columns.some((column) => awaitsFace(column, faces));
}
