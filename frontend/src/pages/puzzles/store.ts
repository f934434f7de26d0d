/** What this browser keeps of puzzles, so that they go on with no network. */

import { api, isTemporary, NetworkError } from "../../net/api.ts";
import { type Fate, outbox } from "../../net/outbox.ts";
import { isOwn, type Owned, signedIn } from "../../net/owner.ts";
import { readStored, writeStored } from "../../net/storage.ts";
import type { Api } from "../../net/types.ts";

export type Puzzle = Api["Puzzle"];
export type Outcome = Fate<Api["PuzzleOutcome"]>;

interface Kept extends Owned {
  /** Those that suit the player, the best first. */
  ahead: Puzzle[];
  opened: Puzzle[];
  /** By number, so that a reload takes no move back. */
  underWay: Record<number, string[]>;
}

const KEY = "spider.puzzles";
const OPENED_KEPT = 30;

/** Whoever comes to a browser after another player starts afresh. */
function kept(): Kept {
  const stored = readStored<Kept>(KEY);
  if (stored && isOwn(stored)) return stored;
  return { version: 1, owner: signedIn(), ahead: [], opened: [], underWay: {} };
}

function keep(changes: Partial<Kept>): void {
  writeStored(KEY, { ...kept(), ...changes });
}

function noteOpened(puzzle: Puzzle): Puzzle {
  const others = kept().opened.filter(({ number }) => number !== puzzle.number);
  keep({ opened: [puzzle, ...others].slice(0, OPENED_KEPT) });
  return puzzle;
}

export async function numberedPuzzle(number: number): Promise<Puzzle> {
  const here = [...kept().opened, ...kept().ahead].find((each) => each.number === number);
  return noteOpened(here ?? (await api<Puzzle>("GET", `/puzzles/${number}`)));
}

async function fetchAhead(): Promise<void> {
  await outbox.flush();
  keep({ ahead: (await api<Api["PuzzleProgress"]>("GET", "/me/puzzles")).next });
}

export async function nextPuzzle(): Promise<Puzzle> {
  await fetchAhead().catch((error) => {
    if (!isTemporary(error)) throw error;
  });
  const [next] = kept().ahead;
  if (!next) throw new NetworkError();
  return noteOpened(next);
}

export function movesUnderWay(number: number): string[] {
  return kept().underWay[number] ?? [];
}

export function keepUnderWay(number: number, moves: string[]): void {
  keep({ underWay: { ...kept().underWay, [number]: moves } });
}

/** Only a first try counts, so one that is sent twice does no harm. */
export function endPuzzle(
  number: number,
  moves: string[],
  later: (outcome: Outcome) => void,
): Promise<Outcome> {
  const { [number]: _, ...underWay } = kept().underWay;
  keep({ underWay, ahead: kept().ahead.filter((each) => each.number !== number) });
  return outbox.send("POST", `/puzzles/${number}/tries`, { moves }, later);
}

export function endLesson(slug: string, moves: string[]): Promise<unknown> {
  return outbox.send("POST", `/lessons/${slug}/tries`, { moves });
}
