import { byId } from "../../lib/dom.ts";
import { gettext, ngettext } from "../../lib/i18n.ts";
import { singleMoves } from "../../model/choices.ts";
import { DEAL, type Forward, UNDO } from "../../model/moves.ts";
import { awaitsFace, COLUMNS, columnAt, type Position, type Table } from "../../model/position.ts";
import { land, play, refusal } from "../../model/rules.ts";
import type { Outbox } from "../../net/outbox.ts";
import type { News, Session } from "../../net/session.ts";
import { Board } from "../../table/board.ts";
import { ColumnButtons } from "../../table/column-buttons.ts";
import type { Controls } from "../../table/controls.ts";
import { Hand } from "../../table/hand.ts";
import { PointerInput } from "../../table/pointer.ts";
import type { Cue } from "../../table/sound.ts";
import { describeMove, describeNews, describeRefusal, describeUndo } from "../../table/words.ts";
import { showHeldCards } from "./held-cards.ts";
import { showHud, showLink } from "./hud.ts";
import { announce, hideMessage, say } from "./messages.ts";
import { dispatchChange, newsText } from "./news.ts";

/** The game on the table: takes the player's moves to the session, and its changes to the page. */
export class Play implements Controls {
  readonly board = new Board(byId("board"));
  readonly hand: Hand;
  session: Session | null = null;
  private readonly outbox: Outbox;
  readonly sound: (cue: Cue) => void;
  private readonly columnButtons: ColumnButtons;
  private readonly pointer: PointerInput;
  private shown: Table | null = null;
  private arrow: Forward | null = null;
  private deferred: { columns: readonly number[]; act: () => void }[] = [];

  constructor(outbox: Outbox, sound: (cue: Cue) => void) {
    this.outbox = outbox;
    this.sound = sound;
    this.hand = new Hand({
      table: () => this.table(),
      move: (shift) => this.forward(singleMoves(this.table(), shift), shift),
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
    if (this.session) this.session.onNews = () => {};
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

  deal(): void {
    this.whenKnown(COLUMNS, () => this.attempt(DEAL));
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
      const last = session?.history.undo;
      if (!last) return this.refuse(describeRefusal({ why: "nothing-to-undo" }));
      this.clearHand();
      session.push(Array<typeof UNDO>(times).fill(UNDO));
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
    this.arrow = move;
    this.showMarks();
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
    else this.forward([move], move);
  }

  /** Plays the single moves that make up one gesture. */
  private forward(moves: readonly Forward[], gesture: Forward): void {
    const before = this.table();
    const stages: Position[] = [];
    let { position } = before;
    for (const move of moves) {
      stages.push(land(position, move));
      position = play(position, before.faces, move);
    }
    this.clearHand();
    this.session?.push(moves);
    const completes = position.runs.length > before.position.runs.length;
    this.board.show(this.table(), completes ? stages : stages.slice(0, -1));
    this.sound(gesture === DEAL ? "deal" : "move");
    const cost =
      moves.length > 1 ? [gettext("That took %(count)s moves.", { count: moves.length })] : [];
    this.report(before, [describeMove(before, gesture), ...cost]);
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
    this.arrow = null;
    this.hand.putDown();
    hideMessage();
  }

  private showMarks(): void {
    const { board, hand, arrow } = this;
    const { position } = this.table();
    board.highlight("held", hand.held);
    board.highlight("hinted", arrow === DEAL ? null : arrow);
    board.marks.showFrames(board.layout, position, hand.destinations());
    board.marks.showArrow(board.layout, position, arrow);
    this.columnButtons.describe();
  }

  private changed(): void {
    if (!this.session) return;
    this.shown = this.session.table;
    this.showMarks();
    showHud(this.session);
    showLink(this.session, this.outbox.link);
    dispatchChange(this.session);
  }
}
