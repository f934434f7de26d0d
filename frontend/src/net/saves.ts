/**
 * Games as this browser keeps them. Its tabs share them, so each change reads the save afresh.
 * Players' unsent moves live here: never break the format. A new field must be optional.
 */

import { keysStartingWith, readStored, writeStored } from "./storage.ts";
import type { Game, GameHistory } from "./types.ts";

export type Pause = "asked" | "away" | null;

export interface Save {
  version: 1;
  /** When this browser first met the game. Uploads go in this order. */
  since: number;
  shownAt?: number;
  /** The account whose game it is. A guest's game goes with the guest to whoever signs in. */
  owner?: number;
  game: Game;
  /** The moves that the server has. */
  stored: string[];
  /** The moves after those, in order. */
  unsent: string[];
  seen: GameHistory["seen"];
  /** A game that began here, and that the server has yet to hear of. */
  unborn: boolean;
  /** The game that couldn't take these moves, if they are kept apart from it. */
  apartFrom?: string;
  /** The last time that unsent moves were taken out: kept as another game, or refused. */
  cut?: { count: number; keptAs?: string; reason?: string };
  /** Some of it was played with no connection, so it sets no time record. */
  offline: boolean;
  /** The player has resigned, and the server has yet to hear of it. */
  resigning?: boolean;
  /** Why the clock is stopped, if it is. */
  pause: Pause;
  /** Stops of the clock that the server has yet to hear of: their total, and one that goes on. */
  unsentPause?: { ms: number; since?: number };
}

const GAME_PREFIX = "spider.game.";
const ACCOUNT = "spider.account";
/** So many games with nothing to send are kept, to be opened with no network. */
const IDLE_SAVES = 20;

/** The id of the account that was last signed in here, unless it has signed out. */
export function account(): number | undefined {
  return readStored<number>(ACCOUNT) ?? undefined;
}

/** Takes the page's word on who is signed in. A page from the offline cache has none. */
export function noteAccount(id: string | undefined): void {
  if (id === undefined) return;
  writeStored(ACCOUNT, id ? Number(id) : null);
  for (const save of loadAll()) {
    if (id && save.unborn && !save.owner) store({ ...save, owner: Number(id) });
  }
}

export function isOwn({ owner }: Save): boolean {
  return owner === undefined || owner === account();
}

export function saveOf({ game, moves, seen }: Omit<GameHistory, "held_moves">): Save {
  const flags = { unborn: false, offline: false, pause: null, owner: account() };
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

export function hasUpload(save: Save): boolean {
  if (save.apartFrom && save.unborn) return save.unsent.length > 0;
  return !isConfirmed(save) || save.unsentPause !== undefined;
}

export function store(save: Save): void {
  writeStored(GAME_PREFIX + save.game.id, save);
}

function discard(id: string): void {
  writeStored(GAME_PREFIX + id, null);
}

export function load(id: string): Save | null {
  const save = readStored<Save>(GAME_PREFIX + id);
  return save?.version === 1 ? save : null;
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
