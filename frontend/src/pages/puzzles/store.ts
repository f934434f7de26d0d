/** What this browser keeps of puzzles, so that they go on with no network. */

import { ApiError, api, isTemporary, NetworkError } from "../../net/api.ts";
import { account } from "../../net/saves.ts";
import { readStored, writeStored } from "../../net/storage.ts";
import type { Api } from "../../net/types.ts";

export type Puzzle = Api["Puzzle"];

interface Try {
  path: string;
  moves: string[];
  /** The account that made it. A guest's goes to whoever is signed in. */
  owner?: number;
}

interface Kept {
  version: 1;
  /** Those that suit the player, the best first. */
  ahead: Puzzle[];
  opened: Puzzle[];
  /** By number, so that a reload takes no move back. */
  underWay: Record<number, string[]>;
  unsent: Try[];
}

/** The server's answer or its refusal. Null while the try has to wait for the network. */
export type Fate<T> = T | ApiError | null;

const KEY = "spider.puzzles";
const OPENED_KEPT = 30;

function kept(): Kept {
  return readStored<Kept>(KEY) ?? { version: 1, ahead: [], opened: [], underWay: {}, unsent: [] };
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
  await sendTries();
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

/** Sends the waiting tries in order, and gives the last answer. Throws if some must wait on. */
async function sendTries<T>(): Promise<Fate<T>> {
  let answer: Fate<T> = null;
  for (const { path, moves, owner } of kept().unsent) {
    if (owner !== undefined && owner !== account()) continue;
    // Only a first try counts, so one that is sent twice does no harm.
    answer = await api<T>("POST", path, { moves }).catch((error) => {
      if (error instanceof ApiError && [400, 404, 422].includes(error.status)) return error;
      throw error;
    });
    keep({ unsent: kept().unsent.filter((each) => each.path !== path || each.owner !== owner) });
  }
  return answer;
}

function sendTry<T>(path: string, moves: string[]): Promise<Fate<T>> {
  keep({ unsent: [...kept().unsent, { path, moves, owner: account() }] });
  return sendWaitingTries<T>();
}

export function sendWaitingTries<T>(): Promise<Fate<T>> {
  return sendTries<T>().catch((error) => {
    if (error instanceof ApiError || error instanceof NetworkError) return null;
    throw error;
  });
}

export function endPuzzle(number: number, moves: string[]): Promise<Fate<Api["PuzzleOutcome"]>> {
  const { [number]: _, ...underWay } = kept().underWay;
  keep({ underWay, ahead: kept().ahead.filter((each) => each.number !== number) });
  return sendTry(`/puzzles/${number}/tries`, moves);
}

export function endLesson(slug: string, moves: string[]): Promise<unknown> {
  return sendTry(`/lessons/${slug}/tries`, moves);
}
