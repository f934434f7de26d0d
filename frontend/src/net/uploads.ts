/** Brings a save and the server's game in line, one request at a time. Each is safe to repeat. */

import { parseFaces } from "../model/cards.ts";
import { replay, START, upToFirstReveal } from "../model/history.ts";
import { type ApiError, api, request } from "./api.ts";
import * as saves from "./saves.ts";
import type { Api, Game, GameHistory } from "./types.ts";

const BATCH_LIMIT = 1000;
/** As many as fit in one request. */
const APART_LIMIT = 5000;
/** A pause that went unheard for longer than this is sent ahead of the moves, and dated back. */
const LATE_PAUSE_MS = 2000;

/** Sends what the server most needs. Resolves to whether its history must be fetched next. */
export function sendNext(save: saves.Save): Promise<boolean> {
  if (save.unborn) return save.apartFrom ? keepApart(save) : create(save);
  const pauseIsLate = pausedMs(save) > LATE_PAUSE_MS && !save.game.paused && save.game.moves > 0;
  if (pauseIsLate) return sendPause(save, true);
  if (save.unsent.length > 0) return sendMoves(save);
  return save.resigning ? resign(save) : sendPause(save, save.pause !== null);
}

function pausedMs({ unsentPause: { ms, since } = { ms: 0 } }: saves.Save): number {
  return Math.max(0, ms + (since ? Date.now() - since : 0));
}

async function create({ game, offline, owner }: saves.Save): Promise<boolean> {
  const { id, kind, suits, number, relaxed, undo } = game;
  const body = { id, kind, suits, number, relaxed, undo, offline, player: owner, replace: false };
  // An account's game waits for that account. Anyone else's may make a guest.
  const made = owner
    ? (await request<Game>("POST", "/games", body)).data
    : await api<Game>("POST", "/games", body);
  saves.update(id, (save) => {
    if (made.id === id) Object.assign(save, { game: made, unborn: false });
    else save.apartFrom = made.id;
  });
  return made.id === id && made.moves > 0;
}

async function keepApart({
  game: { id },
  apartFrom,
  stored,
  unsent,
}: saves.Save): Promise<boolean> {
  const body = { id, after: stored.length, moves: unsent.slice(0, APART_LIMIT) };
  const { data: game } = await request<Game>("POST", `/games/${apartFrom}/apart`, body);
  saves.update(id, (save) => {
    Object.assign(save, { game, unborn: false }, game.held && { stored: [], unsent: [] });
  });
  return true;
}

async function sendMoves({ game, stored, unsent, seen, offline }: saves.Save): Promise<boolean> {
  let moves = unsent.slice(0, BATCH_LIMIT);
  if (game.number === null && moves.length > 1) {
    const faces = parseFaces(seen);
    moves = upToFirstReveal(replay(START, faces, stored), faces, moves);
  }
  const body = { after: stored.length, moves, offline };
  const path = `/games/${game.id}/moves?seen=true`;
  const { seen: nowSeen = seen, ...now } = (await request<Api["MovedGame"]>("POST", path, body))
    .data;
  const known = [...stored, ...moves];
  if (now.moves !== known.length) return true;
  return !takeIn({ game: now, moves: known, seen: nowSeen }, stored.length);
}

async function resign({ game: { id }, stored }: saves.Save): Promise<boolean> {
  const { data: game } = await request<Game>("POST", `/games/${id}/resign`, {
    after: stored.length,
  });
  saves.update(id, (save) => Object.assign(save, { game, resigning: false }));
  return game.moves !== stored.length;
}

async function sendPause(sent: saves.Save, pausing: boolean): Promise<boolean> {
  let { game } = sent;
  if (game.status === "playing" && game.moves > 0 && game.paused !== pausing) {
    const body = { for_seconds: Math.floor(pausedMs(sent) / 1000) };
    const path = `/games/${game.id}/${pausing ? "pause" : "resume"}`;
    game = (await request<Game>("POST", path, body)).data;
  }
  saves.update(game.id, (save) => {
    if (game !== sent.game) save.game = game;
    const settled = pausing === (save.pause !== null) && save.unsent.length === 0;
    save.unsentPause = settled ? undefined : { ms: 0 };
  });
  return game.moves !== sent.stored.length;
}

/** Fetches the true game, after `refusal` if there was one. Resolves to whether that must be done again. */
export async function fetchHistory(save: saves.Save, refusal?: ApiError): Promise<boolean> {
  const { data } = await request<GameHistory>("GET", `/games/${save.game.id}/history`);
  return !takeIn(data, save.stored.length, refusal);
}

/** Fits the save to the server's game. False if another tab has had an answer since `storedThen`. */
function takeIn(
  { game, moves, seen }: Omit<GameHistory, "held_moves">,
  storedThen: number,
  refusal?: ApiError,
): boolean {
  const save = saves.load(game.id);
  if (save?.stored.length !== storedThen) return save === null;
  const line = saves.lineOf(save);
  const shared = saves.sharedMoves(line, moves);
  const refused = refusal !== undefined && refusal.code !== "conflict";
  const goesOn = shared === moves.length && game.status === "playing" && !refused;
  if (shared < line.length && !goesOn) {
    const count = (save.cut?.count ?? 0) + 1;
    save.cut =
      refused && refusal.status !== 409
        ? { count, reason: refusal.message }
        : { count, keptAs: splitOff(save, shared) };
  }
  // A resignation was about the game as its player saw it.
  if (!goesOn) save.resigning = false;
  const unsent = goesOn ? line.slice(shared) : [];
  saves.store({ ...save, game, seen, stored: moves, unsent, owner: save.owner ?? saves.account() });
  return true;
}

/** Makes a save of the line that parted from the server's after `shared` moves. Returns its id. */
function splitOff(save: saves.Save, shared: number): string {
  const line = saves.lineOf(save);
  // On a secret deal the server decides when it may be played on.
  const game = { ...save.game, id: saves.newId(), apart: true, held: save.game.number === null };
  saves.store({
    ...saves.saveOf({ game, moves: line.slice(0, shared), seen: save.seen }),
    ...{ unsent: line.slice(shared), unborn: true, apartFrom: save.game.id },
    ...{ owner: save.owner, offline: save.offline },
  });
  return game.id;
}
