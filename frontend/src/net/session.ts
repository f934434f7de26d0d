import { Clock } from "../lib/clock.ts";
import type { History } from "../model/history.ts";
import { type Move, writeMove } from "../model/moves.ts";
import { isWon, type Table } from "../model/position.ts";
import { rulesOf } from "./kinds.ts";
import type { Outbox } from "./outbox.ts";
import { isOwn } from "./owner.ts";
import * as saves from "./saves.ts";
import { type State, stateOf } from "./state.ts";
import { isStreamAlive } from "./stream.ts";
import type { Game } from "./types.ts";

export { facesOf } from "./state.ts";

/** What an answer from the server, or another tab, did to the game on the table. */
export type News =
  | { what: "confirmed" | "moved-on" | "kept-apart" | "owner-signed-out" }
  | { what: "refused"; reason: string };

/** With no stream, a game that the server last spoke of this long ago may have moved on. */
const IDLE_MS = 5000;

/**
 * One game on this tab's table. Every change is written to its save, which the outbox and other
 * tabs change too, and the state is then read from there.
 */
export class Session {
  readonly clock = new Clock();
  onNews: (news: News) => void = () => {};
  private readonly outbox: Outbox;
  private state: State;
  private visible = true;
  private answeredAt = 0;

  constructor(save: saves.Save, outbox: Outbox) {
    this.outbox = outbox;
    this.state = stateOf({ ...save, pause: this.pauseOf(save) });
    this.clock.set(this.running, save.game.seconds);
  }

  get save(): State["save"] {
    return this.state.save;
  }

  get game(): Game {
    return this.save.game;
  }

  get history(): History {
    return this.state.history;
  }

  get table(): Table {
    return { position: this.history.position, faces: this.state.faces, relaxed: this.game.relaxed };
  }

  get status(): string {
    if (isWon(this.history.position)) return "won";
    return this.save.resigning ? "resigned" : this.game.status;
  }

  /** Whether the server has the game and all its moves. */
  get confirmed(): boolean {
    return saves.isConfirmed(this.save);
  }

  /** Whether closing the page would lose moves, since the browser won't store them. */
  get atRisk(): boolean {
    return saves.isAtRisk(this.save);
  }

  get running(): boolean {
    return this.status === "playing" && this.history.moveCount > 0 && !this.save.pause;
  }

  /** Whoever is signed in may not play it. Its moves are kept for its owner. */
  get ownerSignedOut(): boolean {
    const refusal = this.outbox.barred.get(this.game.id);
    return !isOwn(this.save) || (refusal !== undefined && refusal.status !== 422);
  }

  /**
   * Call it before taking a move. False while the server is asked whether the game has moved on
   * elsewhere. Then ask again at the next news, or when the outbox changes.
   */
  isCurrent(): boolean {
    const { id } = this.game;
    if (this.save.unsent.length > 0) return true;
    const idle = Math.abs(Date.now() - this.answeredAt) > IDLE_MS && !isStreamAlive();
    if (idle && !this.outbox.awaits(id)) this.refresh();
    return !this.outbox.awaits(id);
  }

  /**
   * Plays legal moves, which are in the browser's storage before this returns, and sends them.
   * False if the game had changed under the player: then it plays none, and tells the news.
   */
  push(moves: readonly Move[]): boolean {
    if (!this.stillAsShown()) return false;
    this.change((save) => {
      save.unsent = [...save.unsent, ...moves.map(writeMove)];
      save.offline ||= rulesOf(save.game).offline && this.outbox.link === "down";
      save.shownAt = Date.now();
      saves.startClock(save);
    });
    return true;
  }

  resign(): void {
    if (!this.stillAsShown()) return;
    this.change((save) => Object.assign(save, { resigning: true }));
    this.onNews({ what: "confirmed" });
  }

  /** Pause and Resume, which hold on every screen that has the game. */
  setPaused(paused: boolean): void {
    this.takeNews();
    if (!rulesOf(this.game).pause || this.status !== "playing") return;
    this.change((save) => {
      Object.assign(save, { pause: paused ? "asked" : null, pauseChanged: true });
      (paused ? saves.stopClock : saves.startClock)(save);
    });
    this.onNews({ what: "confirmed" });
  }

  /** Whether the game is on a screen. Its clock runs while it is on any. */
  setVisible(visible: boolean): void {
    this.takeNews();
    saves.update(this.game.id, (save) => this.noteTime(save));
    this.visible = visible;
    this.outbox.setScreen(visible ? this.game.id : null);
    this.takeNews();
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
    if (answered) this.answeredAt = Date.now();
    const news = this.reread();
    const serverClockHolds = answered && !saves.hasUpload(this.save) && !this.save.offline;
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

  private stored(): saves.Save {
    return saves.loadCurrent(this.game.id) ?? { ...this.save };
  }

  private reread(): News {
    const before = this.save;
    const save = this.stored();
    const sameSave = save.game.id === before.game.id;
    const cut = sameSave && save.cut?.count !== before.cut?.count ? save.cut : undefined;
    const kept = saves.load(cut?.keptAs ?? "");
    // A line on a public deal goes on where it is, and so a win stays a win.
    this.read(kept && kept.game.number !== null ? kept : save);
    if (this.game.id !== before.game.id && this.visible) this.outbox.setScreen(this.game.id);
    if (cut) return cut.reason ? { what: "refused", reason: cut.reason } : { what: "kept-apart" };

    const [shown, line] = [saves.lineOf(before), saves.lineOf(save)];
    const shared = saves.sharedMoves(shown, line);
    if (shared < shown.length && shared === line.length && !save.game.held) {
      // Another tab wrote an answer over a move that it had yet to hear of.
      this.change((each) => Object.assign(each, { unsent: shown.slice(each.stored.length) }));
    } else if (shared < line.length) {
      return { what: "moved-on" };
    }
    if (save.apartFrom && !before.apartFrom && line.length > 0) return { what: "kept-apart" };
    const refusal = this.outbox.barred.get(save.game.id);
    if (this.ownerSignedOut) return { what: "owner-signed-out" };
    return refusal ? { what: "refused", reason: refusal.message } : { what: "confirmed" };
  }

  private read(save: saves.Save): void {
    this.state = stateOf({ ...save, pause: this.pauseOf(save) }, this.state);
  }

  private pauseOf({ pause, game }: saves.Save): saves.Pause {
    if (pause === "asked") return pause;
    return !this.visible && rulesOf(game).pause ? "away" : null;
  }

  private change(edit: (save: saves.Save) => void): void {
    const save = this.stored();
    edit(save);
    this.read(save);
    this.clock.set(this.running);
    this.noteTime(save);
    saves.store(save);
    this.outbox.wake();
  }

  /** For a table that opens the game with no network. */
  private noteTime(save: saves.Save): void {
    save.game = { ...save.game, seconds: this.clock.seconds };
  }
}
