import { gettext, ngettext } from "../../lib/i18n.ts";
import { DEAL, type Forward, type Shift, UNDO } from "../../model/moves.ts";
import { awaitsAnyFace, awaitsFace, columnAt, type Table } from "../../model/position.ts";
import type { Outbox } from "../../net/outbox.ts";
import type { Preferences } from "../../net/preferences.ts";
import type { News, Session } from "../../net/session.ts";
import { announce, say } from "../../table/messages.ts";
import { Tabletop } from "../../table/tabletop.ts";
import { describeRefusal, describeUndo } from "../../table/words.ts";
import { showHud, showLink } from "./hud.ts";
import { dispatchChange, newsText, offersFor } from "./news.ts";
import { showUnseen } from "./unseen.ts";

/** The game on the table: takes the player's moves to the session, and its changes to the page. */
export class Play extends Tabletop {
  session: Session | null = null;
  private readonly outbox: Outbox;
  private shown: Table | null = null;
  private deferred: { columns: readonly number[]; act: () => void }[] = [];

  constructor(outbox: Outbox, preferences: Preferences) {
    super(preferences);
    this.outbox = outbox;
    outbox.addEventListener("change", () => {
      if (this.session) showLink(this.session, outbox.link);
      this.runDeferred();
    });
    addEventListener("beforeunload", (event) => {
      if (this.session?.atRisk && outbox.link !== "fine") event.preventDefault();
    });
  }

  get tapMoves(): boolean {
    return this.preferences.choices.tap === "move";
  }

  protected get hasCards(): boolean {
    return !!this.session;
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
    this.board.element.removeAttribute("aria-busy");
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
      if (blind && this.outbox.link !== "down") break;
      if (this.active() && !this.session?.isCurrent()) break;
      this.deferred.shift();
      if (this.active()) next.act();
    }
    this.board.element.setAttribute("aria-busy", String(this.deferred.length > 0));
  }

  /** Impatience with the network is a repeat too. */
  protected override isRepeat(press: MouseEvent): boolean {
    if (super.isRepeat(press)) return true;
    const dealing = this.session?.history.undo?.move === DEAL || this.deferred.length > 0;
    const waiting = dealing && awaitsAnyFace(this.table());
    if (waiting) say(describeRefusal({ why: "awaited" }));
    return waiting;
  }

  /** Plays the moves that are all that is left of the game. */
  finish(moves: readonly Shift[]): void {
    const shown = this.session?.history.moveCount;
    this.whenKnown([], () => {
      if (this.session?.history.moveCount === shown)
        this.forward(moves, gettext("Joined the last runs."));
    });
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

  setPause(pause: "asked" | null): void {
    this.session?.setPaused(pause !== null);
  }

  protected keep(moves: readonly Forward[]): boolean {
    return !!this.session?.push(moves);
  }

  private takeNews(news: News): void {
    const [before, after] = [this.shown, this.table()];
    const words = newsText(news);
    const pause = this.session?.save.pause;
    if (pause) {
      this.pointer.cancel();
      this.hand.putDown();
    }
    // A message may name cards, which a pause hides.
    if (pause === "asked") this.clearHand();
    if (words) {
      this.deferred = [];
      this.clearHand();
      if (news.what === "moved-on") this.board.show(after);
      else this.board.reset(after);
      say(words, offersFor(news));
    } else if (before) {
      // A dealt card can turn out to complete a run, and take cards from under the hand.
      if (after.position.runs.length !== before.position.runs.length) this.clearHand();
      if (this.report(before, [])) this.board.update(after);
    }
    this.changed();
    this.runDeferred();
  }

  protected changed(): void {
    if (!this.session) return;
    this.shown = this.session.table;
    this.showMarks();
    showHud(this.session);
    showUnseen(this.session);
    showLink(this.session, this.outbox.link);
    dispatchChange(this.session);
  }
}
