import { parseFaces } from "../model/cards.ts";
import { advance, type History, START } from "../model/history.ts";
import { DEAL, parseMove, UNDO } from "../model/moves.ts";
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

/** Fills an element with a board that shows a game and takes no input. */
export function mountReplay(
  element: HTMLElement,
  { cards, moves, relaxed = false }: Recording,
): Replay {
  const faces = parseFaces(cards);
  const histories: History[] = [START];
  for (const move of moves)
    histories.push(advance(histories.at(-1) ?? START, faces, parseMove(move)));

  element.classList.add("felt-cloth", "replay");
  element.role = "img";
  const board = new Board(element);
  board.reset({ position: START.position, faces, relaxed });

  const show = (moveCount: number, arrow?: string | null): void => {
    const { position } = histories[Math.min(moveCount, moves.length)] ?? START;
    const table = { position, faces, relaxed };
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
