/** Brings a save and the server's game in line, one request at a time. Each is safe to repeat. */

import { parseFaces } from "../model/cards.ts";
import { replay, START, upToFirstReveal } from "../model/history.ts";
import { type ApiError, sendOwned } from "./api.ts";
import { signedIn } from "./owner.ts";
import * as saves from "./saves.ts";
import type { Api, Game, GameHistory } from "./types.ts";

const BATCH_LIMIT = 1000;
/** As many as fit in one request. */
const APART_LIMIT = 5000;

/** `screen` is this tab's, if it shows the game. Resolves to whether the history must be fetched. */
type Step = (save: saves.Save, screen?: string, refusal?: ApiError) => Promise<boolean>;

/** What the server most needs. A stop of the clock can be dated back only before it runs again. */
export function nextStep(save: saves.Save, stale: boolean, refusal?: ApiError): Step {
  if (save.unborn) return save.apartFrom ? keepApart : create;
  if (refusal) return fetchHistory;
  if (save.pauseChanged && save.pause !== "asked") return sendPause;
  if (saves.hasUnsentStop(save)) return sendStop;
  if (stale) return fetchHistory;
  if (save.unsent.length > 0) return sendMoves;
  return save.resigning ? resign : sendPause;
}

/** All that a game has to say as it leaves the screen, in one request. */
export async function sendLast(save: saves.Save): Promise<boolean> {
  const { unsent, unborn, apartFrom, resigning } = save;
  if (unborn && (apartFrom || unsent.length === 0)) return false;
  if (unsent.length === 0) return resigning ? resign(save) : sendStop(save);
  const closing = resigning && unsent.length <= BATCH_LIMIT ? "resign" : "leave";
  const again = await sendBatch(save, unsent.slice(0, BATCH_LIMIT), { closing, screen: save.left });
  saves.update(save.game.id, forgetStop);
  return again;
}

function post<T = Game>(save: saves.Save, action: string, body: object): Promise<T> {
  return sendOwned<T>(save, "POST", `/games/${save.game.id}/${action}`, body);
}

async function create(save: saves.Save): Promise<boolean> {
  const { id, kind, suits, number, relaxed, undo } = save.game;
  const body = { id, kind, suits, number, relaxed, undo, offline: save.offline };
  const made = await sendOwned<Game>(save, "POST", "/games", body);
  if (made.id !== id) {
    const storedThen = saves.load(made.id)?.stored.length;
    const history = await sendOwned<GameHistory>(save, "GET", `/games/${made.id}/history`);
    if (!saves.load(made.id)) saves.store(saves.saveOf(history));
    else if (storedThen === undefined || !takeIn(history, storedThen)) return false;
    join(id, made.id);
    return false;
  }
  saves.update(id, (each) => Object.assign(each, { game: made, unborn: false }));
  return made.moves > 0;
}

/** Gives a deal that began here to the server's open game of it, unless their lines really differ. */
function join(id: string, openId: string): void {
  const [mine, open] = [saves.load(id), saves.load(openId)];
  if (!mine?.unborn || mine.apartFrom || !open) return;
  const line = saves.lineOf(open);
  const shared = saves.sharedMoves(mine.unsent, line);
  const rest = mine.unsent.slice(shared);
  const takesMore = shared === line.length && open.game.status === "playing" && !open.resigning;
  const fits =
    rest.length === 0 || (takesMore && (open.game.undo !== false || !rest.includes("U")));
  if (fits && takesMore) {
    saves.store({
      ...open,
      ...{ unsent: [...open.unsent, ...rest], since: Math.min(open.since, mine.since) },
      ...{ offline: open.offline || (mine.offline && rest.length > 0), resigning: mine.resigning },
    });
  }
  saves.store({ ...mine, apartFrom: openId, unsent: fits ? [] : mine.unsent });
}

async function keepApart(save: saves.Save): Promise<boolean> {
  const { id } = save.game;
  const body = { id, after: save.stored.length, moves: save.unsent.slice(0, APART_LIMIT) };
  const game = await sendOwned<Game>(save, "POST", `/games/${save.apartFrom}/apart`, body);
  saves.update(id, (each) => {
    Object.assign(each, { game, unborn: false }, game.held && { stored: [], unsent: [] });
  });
  return true;
}

/** A move starts the clock, so moves from no screen stop it again. */
function sendMoves(save: saves.Save, screen?: string): Promise<boolean> {
  let moves = save.unsent.slice(0, BATCH_LIMIT);
  if (save.game.number === null && moves.length > 1) {
    const faces = parseFaces(save.seen);
    moves = upToFirstReveal(replay(START, faces, save.stored), faces, moves);
  }
  return sendBatch(save, moves, screen ? { screen } : { closing: "leave" });
}

async function sendBatch(save: saves.Save, moves: string[], more: object): Promise<boolean> {
  const body = { after: save.stored.length, moves, offline: save.offline, ...more };
  const { seen = save.seen, ...game } = await post<Api["MovedGame"]>(save, "moves?seen=true", body);
  const known = [...save.stored, ...moves];
  if (game.moves !== known.length) return true;
  return !takeIn({ game, moves: known, seen }, save.stored.length);
}

/** Takes an answer that holds no moves. True if the game has some that the save lacks. */
function takeGame(sent: saves.Save, game: Game, change: (save: saves.Save) => void): boolean {
  const inStep = game.moves === sent.stored.length;
  saves.update(game.id, (save) => {
    change(save);
    if (inStep && save.stored.length === game.moves) Object.assign(save, wordOn(game, save));
  });
  return !inStep;
}

/** The server's word on the game holds for its pause too, unless the player has just changed that. */
function wordOn(game: Game, save: saves.Save): Pick<saves.Save, "game" | "pause"> {
  if (save.pauseChanged) return { game, pause: save.pause };
  return { game, pause: game.pause_asked ? "asked" : null };
}

async function resign(sent: saves.Save): Promise<boolean> {
  const game = await post(sent, "resign", { after: sent.stored.length });
  return takeGame(sent, game, (save) => {
    save.resigning = false;
    forgetStop(save);
  });
}

function forgetStop(save: saves.Save): void {
  save.left = save.unsentPause = undefined;
}

function pausedSeconds(save: saves.Save): number {
  return Math.floor(saves.pausedMs(save) / 1000);
}

export async function sendStop(sent: saves.Save, screen?: string): Promise<boolean> {
  const body = { screen: sent.left ?? screen, for_seconds: pausedSeconds(sent) };
  return takeGame(sent, await post(sent, "leave", body), forgetStop);
}

async function sendPause(sent: saves.Save, screen?: string): Promise<boolean> {
  const pausing = sent.pause === "asked";
  const body = { screen, for_seconds: pausedSeconds(sent) };
  return takeGame(sent, await post(sent, pausing ? "pause" : "resume", body), (save) => {
    save.pauseChanged = pausing !== (save.pause === "asked");
    if (pausing) save.unsentPause = undefined;
    // It has started the clock of a game that this tab doesn't show.
    else if (!screen) save.left ??= "none";
  });
}

/** Fetches the true game, after `refusal` if there was one. A screen says that it has the game. */
export async function fetchHistory(
  save: saves.Save,
  screen?: string,
  refusal?: ApiError,
): Promise<boolean> {
  const history = await (screen
    ? post<GameHistory>(save, "arrive", { screen })
    : sendOwned<GameHistory>(save, "GET", `/games/${save.game.id}/history`));
  return !takeIn(history, save.stored.length, refusal);
}

/**
 * Signing in deletes games that have no move on the server. A numbered one that has moves here
 * is begun again. False if this is no such game.
 */
export function takeDeletion(id: string): boolean {
  const save = saves.load(id);
  if (!save || save.unborn || !saves.isUntouched(save.game)) return false;
  forgetStop(save);
  if (save.game.number !== null && save.unsent.length > 0) saves.store({ ...save, unborn: true });
  else saves.discard(id);
  return true;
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
  // A game with no move takes new terms from any device, which is no fault of moves made here.
  const fitsTerms =
    (game.relaxed || !save.game.relaxed) && (game.undo !== false || !save.unsent.includes("U"));
  const goesOn = shared === moves.length && game.status === "playing" && !refused && fitsTerms;
  if (shared < line.length && !goesOn) {
    const count = (save.cut?.count ?? 0) + 1;
    save.cut =
      refused && refusal.status !== 409 && fitsTerms
        ? { count, reason: refusal.message }
        : { count, keptAs: splitOff(save, shared) };
  }
  // A resignation was about the game as its player saw it.
  if (!goesOn) save.resigning = false;
  const unsent = goesOn ? line.slice(shared) : [];
  if (refusal) save.pauseChanged = false;
  if (refusal || game.status !== "playing") forgetStop(save);
  const owner = save.owner ?? signedIn();
  saves.store({ ...save, ...wordOn(game, save), seen, stored: moves, unsent, owner });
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
