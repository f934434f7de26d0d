import type { Faces } from "./cards.ts";
import { DEAL, type Forward, type Move, parseMove, UNDO, writeMove } from "./moves.ts";
import { faceDownCount, opening, type Position } from "./position.ts";
import { play } from "./rules.ts";

interface Step {
  readonly move: Forward;
  readonly from: Position;
  readonly earlier: Step | null;
}

interface Undone {
  readonly move: Forward;
  readonly later: Undone | null;
}

/** A game after some moves. Linked lists make each move cost the same, however long the game. */
export interface History {
  readonly position: Position;
  /** Moves, deals and undos alike. */
  readonly moveCount: number;
  readonly undo: Step | null;
  readonly redo: Undone | null;
  /** The same game, one move shorter. */
  readonly previous: History | null;
}

export const START: History = {
  position: opening(),
  moveCount: 0,
  undo: null,
  redo: null,
  previous: null,
};

/** The game after one more legal move. */
export function advance(history: History, faces: Faces, move: Move): History {
  const { position, undo, redo } = history;
  const moveCount = history.moveCount + 1;
  if (move === UNDO) {
    if (!undo) return history;
    const undone = { move: undo.move, later: redo };
    return { position: undo.from, moveCount, undo: undo.earlier, redo: undone, previous: history };
  }
  return {
    position: play(position, faces, move),
    moveCount,
    undo: { move, from: position, earlier: undo },
    redo: redo && writeMove(redo.move) === writeMove(move) ? redo.later : null,
    previous: history,
  };
}

export function replay(history: History, faces: Faces, moves: readonly string[]): History {
  return moves.reduce((sofar, move) => advance(sofar, faces, parseMove(move)), history);
}

/** The game as it stood after its first `moveCount` moves. */
export function rewind(history: History, moveCount: number): History {
  let earlier = history;
  while (earlier.previous && earlier.moveCount > moveCount) earlier = earlier.previous;
  return earlier;
}

export function score(history: History): number {
  return 500 - history.moveCount + 100 * history.position.runs.length;
}

/** The moves up to the first that turns a card or deals, which must end a secret deal's batch. */
export function upToFirstReveal(start: History, faces: Faces, moves: readonly string[]): string[] {
  let history = start;
  const last = moves.findIndex((move) => {
    const faceDown = faceDownCount(history.position);
    history = advance(history, faces, parseMove(move));
    return move === DEAL || faceDownCount(history.position) < faceDown;
  });
  return moves.slice(0, last < 0 ? undefined : last + 1);
}
