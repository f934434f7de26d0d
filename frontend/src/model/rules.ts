import { type Card, type Faces, KING } from "./cards.ts";
import { DEAL, type Forward, type Shift } from "./moves.ts";
import {
  awaitsAnyFace,
  awaitsFace,
  COLUMNS,
  type Column,
  columnAt,
  emptyColumns,
  faceAt,
  hasWholeRun,
  type Position,
  runLength,
  stockRow,
  type Table,
} from "./position.ts";

export type Refusal =
  | { why: "no-stock" | "same-column" | "face-down" | "awaited" | "nothing-to-undo" }
  | { why: "empty-source" | "gap-before-deal"; column: number }
  | { why: "broken-run" | "mixed-suits"; card: Card; front: Card }
  | { why: "wrong-rank"; card: Card; onto: Card }
  | { why: "too-few-spaces"; card: Card; needed: number };

/** Why the front `count` cards of a column cannot be lifted as one run, or null if they can. */
export function liftRefusal(table: Table, source: number, count: number): Refusal | null {
  const column = columnAt(table.position, source);
  if (column.cards.length === 0) return { why: "empty-source", column: source };
  if (awaitsFace(column, table.faces)) return { why: "awaited" };
  const length = runLength(column, table.faces);
  if (count <= length) return null;
  const sequence = runLength(column, table.faces, true);
  const sound = count <= sequence ? length : sequence;
  const card = faceAt(column, table.faces, sound + 1);
  const front = faceAt(column, table.faces, sound);
  if (!card || !front || !faceAt(column, table.faces, count)) return { why: "face-down" };
  return { why: count <= sequence ? "mixed-suits" : "broken-run", card, front };
}

/** Why the back card of a shift cannot lie on its target, or null if it can. */
export function landingRefusal({ position, faces }: Table, shift: Shift): Refusal | null {
  if (shift.source === shift.target) return { why: "same-column" };
  const target = columnAt(position, shift.target);
  if (target.cards.length === 0) return null;
  const card = faceAt(columnAt(position, shift.source), faces, shift.count);
  const onto = faceAt(target, faces, 1);
  if (!card || !onto) return { why: "awaited" };
  return onto.rank === card.rank + 1 ? null : { why: "wrong-rank", card, onto };
}

export function refusal(table: Table, move: Forward): Refusal | null {
  if (move !== DEAL) {
    return liftRefusal(table, move.source, move.count) ?? landingRefusal(table, move);
  }
  if (table.position.dealsLeft === 0) return { why: "no-stock" };
  // A dealt card that has not arrived may yet complete a run, and so empty its column.
  if (awaitsAnyFace(table)) return { why: "awaited" };
  const [column] = emptyColumns(table.position);
  return column === undefined || table.relaxed ? null : { why: "gap-before-deal", column };
}

/** Every legal move of cards, column by column. */
export function legalShifts(table: Table): Shift[] {
  return COLUMNS.flatMap((source) => {
    const length = runLength(columnAt(table.position, source), table.faces);
    return COLUMNS.flatMap((target) =>
      Array.from({ length }, (_, index) => ({ source, target, count: index + 1 })),
    ).filter((shift) => !landingRefusal(table, shift));
  });
}

function without(column: Column, count: number): Column {
  const cards = column.cards.slice(0, -count);
  return { cards, down: Math.min(column.down, Math.max(cards.length - 1, 0)) };
}

/** The position as a legal move's cards land, before any whole run leaves. */
export function land(position: Position, move: Forward): Position {
  if (move === DEAL) {
    const columns = stockRow(position.dealsLeft).map((id, index) => {
      const column = columnAt(position, index);
      return { ...column, cards: [...column.cards, id] };
    });
    return { ...position, columns, dealsLeft: position.dealsLeft - 1 };
  }
  const source = columnAt(position, move.source);
  const target = columnAt(position, move.target);
  const columns = [...position.columns];
  columns[move.source] = without(source, move.count);
  columns[move.target] = {
    ...target,
    cards: [...target.cards, ...source.cards.slice(-move.count)],
  };
  return { ...position, columns };
}

/** The position after a legal move. */
export function play(position: Position, faces: Faces, move: Forward): Position {
  const landed = land(position, move);
  const runs = [...landed.runs];
  const columns = landed.columns.map((column) => {
    if (!hasWholeRun(column, faces)) return column;
    runs.push(column.cards.slice(-KING));
    return without(column, KING);
  });
  return { ...landed, columns, runs };
}

/** The table after some legal moves. */
export function after(table: Table, line: readonly Forward[]): Table {
  const position = line.reduce((sofar, move) => play(sofar, table.faces, move), table.position);
  return { ...table, position };
}
