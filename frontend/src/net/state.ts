import { type Faces, parseFaces } from "../model/cards.ts";
import { type History, replay, rewind, START } from "../model/history.ts";
import { numberedDeal } from "../model/numbered.ts";
import { lineOf, type Save, sharedMoves } from "./saves.ts";

/** All that a table shows of a game. It follows from the save, and is replaced whole. */
export interface State {
  /** The game as this browser keeps it: the server's last word, and what is unsent. */
  readonly save: Readonly<Save>;
  /** The cards in dealing order, with null for each that the player has yet to see. */
  readonly faces: Faces;
  /** The position after every move, sent or not, and what Undo and Redo would do. */
  readonly history: History;
}

export function facesOf({ game: { suits, number }, seen }: Save): Faces {
  return parseFaces(number === null ? seen : numberedDeal(suits, number));
}

/** With an earlier state of the same deal, only what has changed is replayed. */
export function stateOf(save: Save, earlier?: State): State {
  const [faces, line] = [facesOf(save), lineOf(save)];
  // An unsent move may have been played without a face that has since arrived.
  const settled = sharedMoves(earlier?.save.stored ?? [], line);
  const history = replay(rewind(earlier?.history ?? START, settled), faces, line.slice(settled));
  return { save, faces, history };
}
