/** Cards going from one column to another. Columns count from 0. */
export interface Shift {
  readonly source: number;
  readonly target: number;
  readonly count: number;
}

export const DEAL = "D";
export const UNDO = "U";

/** A move that takes the game forward. */
export type Forward = Shift | typeof DEAL;
export type Move = Forward | typeof UNDO;

export function parseMove(text: string): Move {
  if (text === DEAL || text === UNDO) return text;
  const [source, target, count = 1] = text.split(/[-x]/);
  return { source: Number(source) - 1, target: Number(target) - 1, count: Number(count) };
}

export function writeMove(move: Move): string {
  if (typeof move === "string") return move;
  const columns = `${move.source + 1}-${move.target + 1}`;
  return move.count === 1 ? columns : `${columns}x${move.count}`;
}

/** Moves with spaces between, and no undo among them. */
export function parseLine(text: string): Forward[] {
  return text.split(" ").filter(Boolean).map(parseMove) as Forward[];
}

export function writeLine(line: readonly Move[]): string {
  return line.map(writeMove).join(" ");
}
