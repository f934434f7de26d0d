/** Games as this browser keeps them. Players' unsent moves live here: never break the format. */

import { numberedDeal } from "../model/numbered.ts";
import { keysStartingWith, readStored, writeStored } from "./storage.ts";
import type { Game, GameHistory } from "./types.ts";

export interface Save {
  version: 1;
  /** When this browser first met the game. Uploads go in this order. */
  since: number;
  game: Game;
  /** The moves that the server has. */
  stored: string[];
  /** The moves after those, in order. */
  unsent: string[];
  seen: GameHistory["seen"];
  /** A numbered game that began here, and that the server has yet to hear of. */
  unborn: boolean;
  /** Some of it was played with no connection, so it sets no time record. */
  offline: boolean;
  /** Why the clock is stopped, if it is. */
  pause: "asked" | "away" | null;
}

const GAME_PREFIX = "spider.game.";
const CURRENT = "spider.current";

export function saveOf({ game, moves, seen }: GameHistory): Save {
  const flags = { unborn: false, offline: false, pause: null };
  return { version: 1, since: Date.now(), game, stored: moves, unsent: [], seen, ...flags };
}

/** A UUID. `crypto.randomUUID` is missing from sites served over plain HTTP. */
function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  const digits = Array.from(bytes, (byte) => (byte % 16).toString(16)).join("");
  return digits.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
}

export function newLocalSave(suits: number, number: number, relaxed: boolean): Save {
  const game: Game = {
    ...{ id: newId(), kind: "numbered", suits, number, relaxed, status: "playing" },
    ...{ date: null, par: null, grade: null, moves: 0, seconds: 0, hinted: false, paused: false },
  };
  return { ...saveOf({ game, moves: [], seen: numberedDeal(suits, number) }), unborn: true };
}

export function hasUpload(save: Save): boolean {
  return save.unsent.length > 0;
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

/** Oldest first. */
export function loadAll(): Save[] {
  return keysStartingWith(GAME_PREFIX)
    .flatMap((key) => load(key.slice(GAME_PREFIX.length)) ?? [])
    .sort((a, b) => a.since - b.since);
}

/** The game that was last on this browser's table. */
export function currentId(): string | null {
  return readStored<string>(CURRENT);
}

export function setCurrentId(id: string): void {
  writeStored(CURRENT, id);
}
