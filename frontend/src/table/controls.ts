import type { Table } from "../model/position.ts";
import type { Hand } from "./hand.ts";

/** What the pointer, the keys and the screen reader's buttons can do to a game. */
export interface Controls {
  readonly hand: Hand;
  table(): Table;
  /** Whether there is a game that takes input. */
  active(): boolean;
  /** Acts at once, or as soon as the front cards of these columns have arrived. Keeps the order. */
  whenKnown(columns: readonly number[], act: () => void): void;
  /** Whether a tap sends cards to their best place, and doesn't just pick them up. */
  readonly tapMoves: boolean;
  /** `press` is the tap or click that asks for it, if one does. */
  deal(press?: MouseEvent): void;
  undo(): void;
  redo(): void;
  toggleMoves(): void;
}
