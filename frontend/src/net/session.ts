import { Clock } from "../lib/clock.ts";
import { type Faces, parseFaces } from "../model/cards.ts";
import { type History, replay, START } from "../model/history.ts";
import { type Move, writeMove } from "../model/moves.ts";
import { numberedDeal } from "../model/numbered.ts";
import { awaitsFace, isWon, type Table } from "../model/position.ts";
import { rulesOf } from "./kinds.ts";
import type { Outbox } from "./outbox.ts";
import * as saves from "./saves.ts";
import type { Game } from "./types.ts";

/** What an answer from the server, or another tab, did to the game on the table. */
export type News =
  | { what: "confirmed" | "moved-on" | "kept-apart" | "owner-signed-out" }
  | { what: "refused"; reason: string };

/** A move that needs no answer waits this long for others to share its request. */
const QUIET_MOVE_MS = 3000;

export function facesOf({ game: { suits, number }, seen }: saves.Save): Faces {
  return parseFaces(number === null ? seen : numberedDeal(suits, number));
}

/** One game on this tab's table. Its save is the truth, which the outbox and other tabs change too. */
export class Session {
  save: saves.Save;
  readonly clock = new Clock();
  history: History = START;
  onNews: (news: News) => void = () => {};
  private readonly outbox: Outbox;
  private faces: Faces = [];
  private stored = { moves: [] as readonly string[], history: START };
  /** This tab's own. Another that is hidden must not pause it. */
  private pause: saves.Pause;

  constructor(save: saves.Save, outbox: Outbox) {
    this.outbox = outbox;
    this.pause = save.pause;
    this.save = save;
    this.show(save);
    this.clock.set(this.running, save.game.seconds);
  }

  get game(): Game {
    return this.save.game;
  }

  get table(): Table {
    return { position: this.history.position, faces: this.faces, relaxed: this.game.relaxed };
  }

  get status(): string {
    if (isWon(this.history.position)) return "won";
    return this.save.resigning ? "resigned" : this.game.status;
  }

  get confirmed(): boolean {
    return saves.isConfirmed(this.save);
  }

  get running(): boolean {
    return this.status === "playing" && this.history.moveCount > 0 && !this.pause;
  }

  /** Whoever is signed in may not play it. Its moves are kept for its owner. */
  get ownerSignedOut(): boolean {
    const refusal = this.outbox.barred.get(this.game.id);
    return !saves.isOwn(this.save) || (refusal !== undefined && refusal.status !== 422);
  }

  /**
   * Plays legal moves, which are in the browser's storage before this returns.
   * False if the game had changed under the player: then it plays none, and tells the news.
   */
  push(moves: readonly Move[]): boolean {
    if (!this.stillAsShown()) return false;
    const { game, save, outbox } = this;
    save.unsent.push(...moves.map(writeMove));
    save.offline ||= rulesOf(game).offline && outbox.link === "down";
    this.switchClock(null);
    this.write();
    const blind = this.history.position.columns.some((column) => awaitsFace(column, this.faces));
    const urgent = blind || this.status === "won" || game.moves === 0 || rulesOf(game).live;
    outbox.wake(urgent ? 0 : QUIET_MOVE_MS);
    return true;
  }

  resign(): void {
    if (!this.stillAsShown()) return;
    this.save.resigning = true;
    this.write();
    this.outbox.wake();
    this.onNews({ what: "confirmed" });
  }

  setPause(pause: saves.Pause): void {
    this.takeNews();
    if (rulesOf(this.game).pause && this.status === "playing") {
      this.switchClock(pause);
      this.save.unsentPause ??= { ms: 0 };
      this.write();
    }
    this.outbox.wake();
  }

  markHinted(): void {
    saves.update(this.game.id, (save) => Object.assign(save.game, { hinted: true }));
    this.takeNews();
  }

  refresh(): void {
    this.outbox.refresh(this.game.id);
  }

  /** Reads the save again, and tells `onNews`. `answered` means that the server's time is in it. */
  takeNews(answered = false): void {
    const news = this.reread();
    const serverClockHolds = answered && this.confirmed && !this.save.offline;
    const adopt = serverClockHolds || news.what === "moved-on";
    this.clock.set(this.running, adopt ? this.game.seconds : undefined);
    this.onNews(news);
  }

  private stillAsShown(): boolean {
    const news = this.reread();
    const unchanged = news.what === "confirmed" && this.status === "playing";
    if (!unchanged) this.onNews(news);
    return unchanged;
  }

  private reread(): News {
    const before = this.save;
    const shown = saves.lineOf(before);
    const save = saves.load(before.game.id) ?? before;
    const cut = save.cut?.count === before.cut?.count ? undefined : save.cut;
    const kept = saves.load(cut?.keptAs ?? "");
    // A line on a public deal goes on where it is, and so a win stays a win.
    this.show(kept && kept.game.number !== null ? kept : save);
    if (cut) return cut.reason ? { what: "refused", reason: cut.reason } : { what: "kept-apart" };

    const line = saves.lineOf(save);
    const shared = saves.sharedMoves(shown, line);
    if (shared < shown.length && shared === line.length && !save.game.held) {
      // Another tab wrote an answer over a move that it had yet to hear of.
      this.save.unsent.push(...shown.slice(shared));
      this.write();
      this.outbox.wake();
    } else if (shared < line.length) {
      return { what: "moved-on" };
    }
    if (save.apartFrom && !before.apartFrom && line.length > 0) return { what: "kept-apart" };
    const refusal = this.outbox.barred.get(save.game.id);
    if (this.ownerSignedOut) return { what: "owner-signed-out" };
    return refusal ? { what: "refused", reason: refusal.message } : { what: "confirmed" };
  }

  private switchClock(pause: saves.Pause): void {
    const { ms, since } = this.save.unsentPause ?? { ms: 0 };
    if (pause && !this.pause) this.save.unsentPause = { ms, since: Date.now() };
    if (!pause && since) this.save.unsentPause = { ms: ms + Date.now() - since };
    this.pause = pause;
  }

  private write(): void {
    this.show(this.save);
    this.clock.set(this.running);
    const game = { ...this.game, seconds: this.clock.seconds };
    saves.store({ ...this.save, game, shownAt: Date.now() });
  }

  private show(save: saves.Save): void {
    this.save = { ...save, pause: this.pause };
    this.faces = facesOf(save);
    const { moves, history } = this.stored;
    const known = saves.sharedMoves(moves, save.stored) === moves.length ? moves.length : 0;
    this.stored = {
      moves: save.stored,
      history: replay(known ? history : START, this.faces, save.stored.slice(known)),
    };
    this.history = replay(this.stored.history, this.faces, save.unsent);
  }
}
