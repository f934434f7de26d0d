import { destinations } from "../model/choices.ts";
import { DEAL, type Forward, type Shift } from "../model/moves.ts";
import type { Table } from "../model/position.ts";
import type { Board } from "./board.ts";
import type { Hand } from "./hand.ts";

/** What the table is pointing out: one move with an arrow, or all the legal ones. */
export interface Pointing {
  readonly arrow?: Forward;
  readonly legal?: readonly Shift[];
}

/** Draws the held cards, their destinations, and whatever is being pointed out. */
export function markBoard(board: Board, table: Table, hand: Hand, pointing: Pointing): void {
  const { layout, marks } = board;
  const { arrow = null } = pointing;
  const legal = hand.held ? [] : (pointing.legal ?? []);
  const advised = arrow && arrow !== DEAL ? [arrow] : [];
  const target = advised.flatMap((shift) =>
    destinations(table, shift).filter((place) => place.shift.target === shift.target),
  );
  // Advice names columns by their numbers.
  board.element.classList.toggle("pointing", advised.length + legal.length > 0);
  board.highlight("held", hand.held ? [hand.held] : []);
  board.highlight("hinted", [...advised, ...legal]);
  marks.showFrames(layout, table.position, hand.held ? hand.destinations() : target);
  marks.showRoutes(layout, table.position, legal);
  marks.showArrow(layout, table.position, arrow);
}
