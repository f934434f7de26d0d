import { byId } from "../../lib/dom.ts";
import { gettext, ngettext } from "../../lib/i18n.ts";
import { singleMoves } from "../../model/choices.ts";
import { DEAL, type Forward, type Shift, UNDO } from "../../model/moves.ts";
import {
  awaitsAnyFace,
  awaitsFace,
  COLUMNS,
  columnAt,
  type Position,
  type Table,
} from "../../model/position.ts";
import { land, play, refusal } from "../../model/rules.ts";
import type { Outbox } from "../../net/outbox.ts";
import type { News, Session } from "../../net/session.ts";
import { Board } from "../../table/board.ts";
import { ColumnButtons } from "../../table/column-buttons.ts";
import type { Controls } from "../../table/controls.ts";
import { Hand } from "../../table/hand.ts";
import { DOUBLE_TAP_MS, PointerInput } from "../../table/pointer.ts";
import type { Cue } from "../../table/sound.ts";
import { describeMove, describeNews, describeRefusal, describeUndo } from "../../table/words.ts";
import { showHeldCards } from "./held-cards.ts";
import { showHud, showLink } from "./hud.ts";
import { showLegalMoves } from "./legal-moves.ts";
import { markBoard, type Pointing } from "./marking.ts";
import { announce, hideMessage, say } from "./messages.ts";
import { dispatchChange, newsText } from "./news.ts";
import { showUnseen } from "./unseen.ts";

/** The game on the table: takes the player's moves to the session, and its changes to the page. */
export class Play implements Controls {
  readonly board = new Board(byId("board"));
  readonly hand: Hand;
  session: Session | null = null;
  tapMoves = false;
  private readonly outbox: Outbox;
  readonly sound: (cue: Cue) => void;
  private readonly columnButtons: ColumnButtons;
  private readonly pointer: PointerInput;
  private shown: Table | null = null;
  private pointing: Pointing = {};
  private lastDealPress = Number.NEGATIVE_INFINITY;
  private deferred: { columns: readonly number[]; act: () => void }[] = [];

  constructor(outbox: Outbox, sound: (cue: Cue) => void) {
    this.outbox = outbox;
    this.sound = sound;
    this.hand = new Hand({
      table: () => this.table(),
      move: (shift) =>
        this.forward(singleMoves(this.table(), shift), describeMove(this.table(), shift)),
      refuse: (words) => this.refuse(words),
      change: () => {
        this.showMarks();
        showHeldCards(this.table(), this.hand);
      },
    });
    this.columnButtons = new ColumnButtons(this.board, this);
    this.pointer = new PointerInput(this.board, this);
    this.columnButtons.place();
    this.board.onResize = () => {
      this.pointer.cancel();
      this.columnButtons.place();
      if (this.session) this.showMarks();
    };
    new ResizeObserver(([notes]) => {
      this.board.keepClear(notes?.contentRect.height ?? 0);
      if (this.session) this.showMarks();
    }).observe(byId("notes"));
    outbox.addEventListener("change", () => {
      if (this.session) showLink(this.session, outbox.link);
      this.runDeferred();
    });
  }

  table(): Table {
    if (!this.session) throw new Error("No game is on the table.");
    return this.session.table;
  }

  active(): boolean {
    const { session } = this;
    return session?.status === "playing" && !session.save.pause && !session.ownerSignedOut;
  }

  open(session: Session): void {
    this.clearHand();
    this.session = session;
    this.deferred = [];
    session.onNews = (news) => this.takeNews(news);
    this.board.reset(session.table, session.history.moveCount === 0);
    this.changed();
  }

  whenKnown(columns: readonly number[], act: () => void): void {
    if (!this.active()) return;
    this.deferred.push({ columns, act });
    this.runDeferred();
  }

  private runDeferred(): void {
    for (let [next] = this.deferred; next; [next] = this.deferred) {
      const { position, faces } = this.table();
      const blind = next.columns.some((at) => awaitsFace(columnAt(position, at), faces));
      // With the link down no face is coming soon, and the rules say so in their refusal.
      if (blind && this.outbox.link !== "down") return;
      this.deferred.shift();
      if (this.active()) next.act();
    }
  }

  deal(press?: MouseEvent): void {
    // A click that a key or a screen reader made has no count of clicks.
    if (press && (press.type !== "click" || press.detail > 0) && this.isRepeat(press)) return;
    this.whenKnown(COLUMNS, () => this.attempt(DEAL));
  }

  /** Whether a press only repeats the last deal: a double click, or impatience with the network. */
  private isRepeat({ timeStamp }: MouseEvent): boolean {
    const quick = timeStamp - this.lastDealPress < DOUBLE_TAP_MS;
    this.lastDealPress = timeStamp;
    if (quick || !this.active()) return true;
    const dealing = this.session?.history.undo?.move === DEAL || this.deferred.length > 0;
    const waiting = dealing && awaitsAnyFace(this.table());
    if (waiting) say(describeRefusal({ why: "awaited" }));
    return waiting;
  }

  /** Plays the moves that are all that is left of the game. */
  finish(moves: readonly Shift[]): void {
    if (this.active()) this.forward(moves, gettext("Joined the last runs."));
  }

  redo(): void {
    this.whenKnown([], () => {
      const move = this.session?.history.redo?.move;
      if (move) this.attempt(move);
      else this.refuse(gettext("There is nothing to redo."));
    });
  }

  undo(times = 1): void {
    this.whenKnown([], () => {
      const { session } = this;
      if (session?.game.undo === false) return this.refuse(gettext("This game has no undo."));
      const last = session?.history.undo;
      if (!last) return this.refuse(describeRefusal({ why: "nothing-to-undo" }));
      this.clearHand();
      if (!session.push(Array<typeof UNDO>(times).fill(UNDO))) return;
      this.board.show(session.table);
      this.sound("move");
      const many = ngettext("Went back %(count)s move.", "Went back %(count)s moves.", times);
      announce(times === 1 ? describeUndo(session.table, last.move) : many);
      this.changed();
    });
  }

  /** Points at a move until the game changes. */
  point(move: Forward): void {
    this.hand.putDown();
    this.pointing = { arrow: move };
    this.showMarks();
  }

  /** Lights every legal move until the game changes, or puts the lights out again. */
  toggleMoves(): void {
    this.whenKnown(COLUMNS, () => {
      const wasLit = this.pointing.legal?.length;
      this.clearHand();
      if (!wasLit) this.pointing = { legal: showLegalMoves(this.table()) };
      this.showMarks();
    });
  }

  setPause(pause: "asked" | "away" | null): void {
    if (!this.session) return;
    this.pointer.cancel();
    this.hand.putDown();
    // A message may name cards, which a pause hides.
    if (pause === "asked") this.clearHand();
    this.session.setPause(pause);
    this.changed();
  }

  private refuse(words: string): void {
    this.sound("refuse");
    say(words);
  }

  private attempt(move: Forward): void {
    const refused = refusal(this.table(), move);
    if (refused) this.refuse(describeRefusal(refused));
    else this.forward([move], describeMove(this.table(), move));
  }

  /** Plays the single moves that make up one gesture. */
  private forward(moves: readonly Forward[], words: string): void {
    const before = this.table();
    const stages: Position[] = [];
    let { position } = before;
    for (const move of moves) {
      stages.push(land(position, move));
      position = play(position, before.faces, move);
    }
    this.clearHand();
    if (!this.session?.push(moves)) return;
    const completes = position.runs.length > before.position.runs.length;
    this.board.show(this.table(), completes ? stages : stages.slice(0, -1));
    this.sound(moves[0] === DEAL ? "deal" : "move");
    const cost =
      moves.length > 1 ? [gettext("That took %(count)s moves.", { count: moves.length })] : [];
    this.report(before, [words, ...cost]);
    this.changed();
  }

  /** Announces a change, if there was any. */
  private report(before: Table, words: string[]): boolean {
    const after = this.table();
    const all = [...words, ...describeNews(before, after)];
    if (all.length > 0) announce(all.join(" "));
    if (after.position.runs.length > before.position.runs.length) this.sound("run");
    return all.length > 0;
  }

  private takeNews(news: News): void {
    const [before, after] = [this.shown, this.table()];
    const words = newsText(news);
    if (words) {
      this.deferred = [];
      this.clearHand();
      this.board.reset(after);
      say(words, []);
    } else if (before) {
      // A dealt card can turn out to complete a run, and take cards from under the hand.
      if (after.position.runs.length !== before.position.runs.length) this.clearHand();
      if (this.report(before, [])) this.board.update(after);
    }
    this.changed();
    this.runDeferred();
  }

  private clearHand(): void {
    this.pointer.abandon();
    this.pointing = {};
    this.hand.putDown();
    hideMessage();
  }

  private showMarks(): void {
    markBoard(this.board, this.table(), this.hand, this.pointing);
    this.columnButtons.describe();
  }

  private changed(): void {
    if (!this.session) return;
    this.shown = this.session.table;
    this.showMarks();
    showHud(this.session);
    showUnseen(this.session);
    showLink(this.session, this.outbox.link);
    dispatchChange(this.session);
  }
}
