/** How a page that holds the table hears from it and speaks to it, by events on the document. */

export interface GameChange {
  id: string;
  kind: string;
  status: string;
  moves: number;
  score: number;
  runs: number;
  /** The game's clock, and whether it is ticking. */
  seconds: number;
  running: boolean;
  /** Whether the server has every move. */
  confirmed: boolean;
}

declare global {
  interface DocumentEventMap {
    /** Fired by the table at each change of the game. */
    "spider:change": CustomEvent<GameChange>;
    /** Makes the table fetch its game again. */
    "spider:refresh": Event;
  }
}
