import { parseFaces } from "../model/cards.ts";
import { advance, START } from "../model/history.ts";
import { DEAL, parseMove, UNDO } from "../model/moves.ts";
import type { Table } from "../model/position.ts";
import { Board } from "./board.ts";
import { describeColumn } from "./words.ts";

export interface Recording {
  /** In dealing order, with null for a card that may not be shown. */
  cards: readonly (string | null)[];
  moves: readonly string[];
  relaxed?: boolean;
}

export interface Replay {
  /** Shows the position after `moveCount` moves, with an arrow for a move if one is given. */
  show(moveCount: number, arrow?: string | null): void;
}

/** The opening, and the table after each move. */
export function tablesOf({ cards, moves, relaxed = false }: Recording): [Table, ...Table[]] {
  const faces = parseFaces(cards);
  let history = START;
  const later = moves.map((move) => {
    history = advance(history, faces, parseMove(move));
    return { position: history.position, faces, relaxed };
  });
  return [{ position: START.position, faces, relaxed }, ...later];
}

/** Fills an element with a board that shows a game and takes no input. */
export function mountReplay(element: HTMLElement, recording: Recording): Replay {
  const tables = tablesOf(recording);
  element.classList.add("felt-cloth", "replay");
  element.role = "img";
  const board = new Board(element);
  board.reset(tables[0]);

  const show = (moveCount: number, arrow?: string | null): void => {
    const table = tables[Math.min(moveCount, tables.length - 1)] ?? tables[0];
    const { position } = table;
    const move = arrow ? parseMove(arrow) : null;
    const shown = move === UNDO ? null : move;
    board.show(table);
    board.highlight("hinted", !shown || shown === DEAL ? [] : [shown]);
    board.onResize = () => board.marks.showArrow(board.layout, position, shown);
    board.onResize();
    element.ariaLabel = position.columns.map((_, at) => describeColumn(table, at)).join(". ");
  };
  show(0);
  return { show };
}
