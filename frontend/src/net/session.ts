import { type Faces, parseFaces } from "../model/cards.ts";
import { type History, replay, START, upToFirstReveal } from "../model/history.ts";
import { type Move, writeMove } from "../model/moves.ts";
import { numberedDeal } from "../model/numbered.ts";
import { isWon, type Table } from "../model/position.ts";
import { ApiError, api, request } from "./api.ts";
import { Clock } from "./clock.ts";
import { rulesOf } from "./kinds.ts";
import { isTemporary, type Outbox, type Sender } from "./outbox.ts";
import { currentId, discard, hasUpload, type Save, store } from "./saves.ts";
import type { Api, Game, GameHistory } from "./types.ts";

/** What the server's answer did to the game on the table. */
export type News =
  | { what: "confirmed" | "moved-on" | "owner-signed-out" }
  | { what: "dropped"; count: number; reason: string | null };

const BATCH_LIMIT = 1000;

function startsWith(moves: readonly string[], start: readonly string[]): boolean {
  return start.every((move, index) => moves[index] === move);
}

/** One game: played here at once, kept in the browser, and brought in line with the server. */
export class Session implements Sender {
  readonly save: Save;
  readonly clock = new Clock();
  history: History = START;
  onNews: (news: News) => void = () => {};
  /** The server won't let whoever is signed in play it. Its moves are kept for its owner. */
  ownerSignedOut = false;
  private readonly outbox: Outbox;
  private faces: Faces = [];
  private storedHistory: History = START;
  private stale = false;
  private refusal: ApiError | null = null;
  private pauseUnsent = false;

  constructor(save: Save, outbox: Outbox) {
    this.save = save;
    this.outbox = outbox;
    this.rebuild(START, save.stored);
    this.clock.set(this.running, save.game.seconds);
    outbox.add(this);
  }

  get game(): Game {
    return this.save.game;
  }

  get table(): Table {
    return { position: this.history.position, faces: this.faces, relaxed: this.game.relaxed };
  }

  get status(): string {
    return isWon(this.history.position) ? "won" : this.game.status;
  }

  /** Whether the server has the game and all its moves. */
  get confirmed(): boolean {
    return !this.save.unborn && !hasUpload(this.save);
  }

  get running(): boolean {
    return this.status === "playing" && this.history.moveCount > 0 && !this.save.pause;
  }

  /** Plays legal moves. They are in the browser's storage before this returns. */
  push(moves: readonly Move[]): void {
    const written = moves.map(writeMove);
    this.history = replay(this.history, this.faces, written);
    this.save.unsent.push(...written);
    this.save.offline ||= rulesOf(this.game).offline && this.outbox.link === "down";
    this.save.pause = null;
    this.changed();
  }

  setPause(pause: Save["pause"]): void {
    if (!rulesOf(this.game).pause || this.status !== "playing") return;
    this.save.pause = pause;
    this.pauseUnsent = true;
    this.changed();
  }

  /** Asks for the server's history, in case the game has changed elsewhere. */
  refresh(): void {
    this.stale = !this.save.unborn;
    this.outbox.add(this);
  }

  private changed(): void {
    this.clock.set(this.running);
    this.persist();
    this.outbox.add(this);
  }

  persist(): void {
    const { game } = this;
    if (hasUpload(this.save) || currentId() === game.id) {
      store({ ...this.save, game: { ...game, seconds: this.clock.seconds } });
    } else {
      discard(game.id);
    }
  }

  private rebuild(from: History, newlyStored: readonly string[]): void {
    const { suits, number } = this.game;
    this.faces = parseFaces(number === null ? this.save.seen : numberedDeal(suits, number));
    this.storedHistory = replay(from, this.faces, newlyStored);
    this.history = replay(this.storedHistory, this.faces, this.save.unsent);
  }

  private get pauseDiffers(): boolean {
    const { status, moves, paused } = this.game;
    return this.pauseUnsent && status === "playing" && moves > 0 && paused !== !!this.save.pause;
  }

  hasWork(): boolean {
    return !this.ownerSignedOut && (!this.confirmed || this.stale || this.pauseDiffers);
  }

  async sendNext(): Promise<void> {
    let news: News = { what: "confirmed" };
    try {
      if (this.save.unborn) await this.create();
      else if (this.stale) news = await this.reconcile();
      else if (hasUpload(this.save)) await this.upload();
      else await this.sendPause();
    } catch (error) {
      if (isTemporary(error) || !(error instanceof ApiError)) throw error;
      // Any other refusal is settled by fetching the true game, unless that is what was refused.
      this.ownerSignedOut =
        this.stale || this.save.unborn || [401, 403, 404].includes(error.status);
      if (this.ownerSignedOut) news = { what: "owner-signed-out" };
      this.refusal = hasUpload(this.save) ? error : null;
      this.pauseUnsent = false;
      this.stale = true;
    }
    const serverClockHolds = this.confirmed && !this.save.offline && !this.stale;
    this.clock.set(this.running, serverClockHolds ? this.game.seconds : undefined);
    this.persist();
    this.onNews(news);
  }

  private async create(): Promise<void> {
    const { id, kind, suits, number, relaxed } = this.game;
    const body = { id, kind, suits, number, relaxed, offline: this.save.offline };
    this.save.game = await api<Game>("POST", "/games", body);
    this.save.unborn = false;
  }

  private async upload(): Promise<void> {
    const { save } = this;
    const waiting = save.unsent.slice(0, BATCH_LIMIT);
    const secret = this.game.number === null;
    const moves = secret ? upToFirstReveal(this.storedHistory, this.faces, waiting) : waiting;
    const body = { after: save.stored.length, moves, offline: save.offline };
    const path = `/games/${this.game.id}/moves?seen=true`;
    const { seen, ...game } = (await request<Api["MovedGame"]>("POST", path, body)).data;
    Object.assign(save, { game, seen });
    save.stored.push(...save.unsent.splice(0, moves.length));
    this.rebuild(this.storedHistory, moves);
    this.stale ||= game.moves !== save.stored.length;
  }

  private async sendPause(): Promise<void> {
    const { pause } = this.save;
    const path = `/games/${this.game.id}/${pause ? "pause" : "resume"}`;
    this.save.game = (await request<Game>("POST", path)).data;
    this.pauseUnsent = pause !== this.save.pause;
    this.stale ||= this.game.moves !== this.save.stored.length;
  }

  private async reconcile(): Promise<News> {
    const { save, refusal } = this;
    const path = `/games/${this.game.id}/history`;
    const { game, moves, seen } = (await request<GameHistory>("GET", path)).data;
    const ours = [...save.stored, ...save.unsent];
    const behind = !refusal && game.status === "playing" && startsWith(ours, moves);
    let news: News = { what: "confirmed" };
    if (startsWith(moves, ours)) {
      if (moves.length > ours.length) news = { what: "moved-on" };
    } else if (!behind) {
      const reason = refusal && refusal.status !== 409 ? refusal.message : null;
      news = { what: "dropped", count: save.unsent.length, reason };
    }
    Object.assign(save, {
      game,
      seen,
      stored: moves,
      unsent: behind ? ours.slice(moves.length) : [],
    });
    this.stale = false;
    this.refusal = null;
    this.rebuild(START, moves);
    return news;
  }
}
