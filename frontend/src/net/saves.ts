/**
 * Games as this browser keeps them. Its tabs share them, so each change reads the save afresh.
 * Players' unsent moves live here: never break the format. A new field must be optional.
 */

import { type Owned, signedIn } from "./owner.ts";
import { isUnstored, keysStartingWith, readStored, writeStored } from "./storage.ts";
import type { Game, GameHistory } from "./types.ts";

export type Pause = "asked" | "away" | null;

export interface Save extends Owned {
  /** When this browser first met the game. Uploads go in this order. */
  since: number;
  shownAt?: number;
  game: Game;
  /** The moves that the server has. */
  stored: string[];
  /** The moves after those, in order. */
  unsent: string[];
  seen: GameHistory["seen"];
  /** A game that began here, and that the server has yet to hear of. */
  unborn: boolean;
  /** The game that couldn't take these moves. With none left here, it has taken this one's place. */
  apartFrom?: string;
  /** The last time that unsent moves were taken out: kept as another game, or refused. */
  cut?: { count: number; keptAs?: string; reason?: string };
  /** Some of it was played with no connection, so it sets no time record. */
  offline: boolean;
  /** The player has resigned, and the server has yet to hear of it. */
  resigning?: boolean;
  /** Only "asked" is stored, since each tab knows for itself whether it is "away". */
  pause: Pause;
  /** The player has pressed Pause or Resume, and the server has yet to hear of it. */
  pauseChanged?: boolean;
  /** The id of a screen that the game has left, if the server has yet to hear of that. */
  left?: string;
  /** Stops of the clock that the server has yet to hear of: their total, and one that goes on. */
  unsentPause?: { ms: number; since?: number };
}

const GAME_PREFIX = "spider.game.";
/** A pause that went unheard for longer than this is sent ahead of the moves, and dated back. */
const LATE_PAUSE_MS = 2000;
/** So many games with nothing to send are kept, to be opened with no network. */
const IDLE_SAVES = 20;

export function saveOf({ game, moves, seen }: Omit<GameHistory, "held_moves">): Save {
  const pause: Pause = game.pause_asked ? "asked" : null;
  const flags = { unborn: false, offline: false, pause, owner: signedIn() };
  return { version: 1, since: Date.now(), game, stored: moves, unsent: [], seen, ...flags };
}

/** A UUID. `crypto.randomUUID` is missing from sites served over plain HTTP. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  const digits = Array.from(bytes, (byte) => (byte % 16).toString(16)).join("");
  return digits.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
}

export function lineOf({ stored, unsent }: Save): string[] {
  return [...stored, ...unsent];
}

/** How many moves two lines share at their start. */
export function sharedMoves(one: readonly string[], other: readonly string[]): number {
  const parting = one.findIndex((move, index) => move !== other[index]);
  return parting < 0 ? one.length : parting;
}

/** Whether the server has the game, all its moves and any resignation. */
export function isConfirmed({ unborn, unsent, resigning }: Save): boolean {
  return !unborn && unsent.length === 0 && !resigning;
}

/** Only its opening table has been seen, so nothing is lost with it. */
export function isUntouched({ moves, hinted, apart }: Game): boolean {
  return moves === 0 && !hinted && !apart;
}

/** A deal that began here, and turned out to be open on the server under another id. */
export function isReplaced({ unborn, apartFrom, unsent }: Save): boolean {
  return unborn && apartFrom !== undefined && unsent.length === 0;
}

export function stopClock(save: Save): void {
  save.unsentPause = {
    ms: save.unsentPause?.ms ?? 0,
    since: save.unsentPause?.since ?? Date.now(),
  };
}

export function startClock(save: Save): void {
  if (save.unsentPause) save.unsentPause = { ms: pausedMs(save) };
}

export function pausedMs({ unsentPause: { ms, since } = { ms: 0 } }: Save): number {
  return Math.max(0, ms + (since ? Date.now() - since : 0));
}

/** Whether the server must be told that the clock was stopped. */
export function hasUnsentStop(save: Save): boolean {
  return save.left !== undefined || pausedMs(save) > LATE_PAUSE_MS;
}

export function hasUpload(save: Save): boolean {
  if (isReplaced(save)) return false;
  return !isConfirmed(save) || hasUnsentStop(save) || save.pauseChanged === true;
}

/** Whether it has moves that are neither on the server nor in the browser's storage. */
export function isAtRisk(save: Save): boolean {
  return save.unsent.length > 0 && isUnstored(GAME_PREFIX + save.game.id);
}

export function store(save: Save): void {
  writeStored(GAME_PREFIX + save.game.id, save);
}

export function discard(id: string): void {
  writeStored(GAME_PREFIX + id, null);
}

export function load(id: string): Save | null {
  const save = readStored<Save>(GAME_PREFIX + id);
  return save?.version === 1 ? save : null;
}

/** The save, or that of the game which has taken its place. */
export function loadCurrent(id: string): Save | null {
  const save = load(id);
  return (save && isReplaced(save) && load(save.apartFrom ?? "")) || save;
}

export function update(id: string, change: (save: Save) => void): void {
  const save = load(id);
  if (!save) return;
  change(save);
  store(save);
}

/** Oldest first. */
export function loadAll(): Save[] {
  return keysStartingWith(GAME_PREFIX)
    .flatMap((key) => load(key.slice(GAME_PREFIX.length)) ?? [])
    .sort((a, b) => a.since - b.since);
}

/** The one that was last on a table first. */
export function loadRecent(): Save[] {
  return loadAll().sort((a, b) => (b.shownAt ?? b.since) - (a.shownAt ?? a.since));
}

export function discardOld(): void {
  const idle = loadRecent().filter((save) => !hasUpload(save));
  for (const save of idle.slice(IDLE_SAVES)) discard(save.game.id);
}
