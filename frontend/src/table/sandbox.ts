import { gettext } from "../lib/i18n.ts";
import { sleep } from "../lib/time.ts";
import type { Faces } from "../model/cards.ts";
import { DEAL, type Forward } from "../model/moves.ts";
import type { Table } from "../model/position.ts";
import { after } from "../model/rules.ts";
import type { Preferences } from "../net/preferences.ts";
import { Tabletop } from "./tabletop.ts";
import { describeMove, describeRefusal, describeUndo } from "./words.ts";

/** What a page allows on its sandbox. A refusal is the words that say why not. */
export interface Terms {
  readonly tapMoves?: boolean;
  isOpen?(): boolean;
  dealRefusal?(): string | null;
  undoRefusal?(): string | null;
  moved?(): void;
  /** Takes back something other than a move, and says whether there was any such thing. */
  undoOther?(): boolean;
}

const POINTING_MS = 1100;
const MOVING_MS = 450;
const LONG_LINE = 20;

/** A table that belongs to no game: its moves last as long as the page, and count for nothing. */
export class Sandbox extends Tabletop {
  line: readonly Forward[] = [];
  terms: Terms = {};
  /** Runs at every change, whoever made it. */
  onChange: () => void = () => {};
  private start: Table | null = null;
  private current: Table | null = null;
  private undone: readonly Forward[] = [];
  /** Stands for the line that is playing itself, if one is. */
  private showing: symbol | null = null;

  constructor(preferences: Preferences) {
    super(preferences);
    this.board.surface.hidden = true;
  }

  get tapMoves(): boolean {
    return !!this.terms.tapMoves && this.preferences.choices.tap === "move";
  }

  protected get hasCards(): boolean {
    return !!this.current;
  }

  table(): Table {
    if (!this.current) throw new Error("No cards are on the table.");
    return this.current;
  }

  active(): boolean {
    return this.hasCards && (this.terms.isOpen?.() ?? true);
  }

  whenKnown(_: readonly number[], act: () => void): void {
    if (this.active()) act();
  }

  lay(start: Table, line: readonly Forward[] = []): void {
    this.start = start;
    this.board.surface.hidden = false;
    this.setLine(line);
    this.board.reset(this.table());
    this.redraw();
  }

  /** Takes in faces that have become known, or forgets some. */
  learn(faces: Faces): void {
    this.start = this.start && { ...this.start, faces };
    this.goTo(this.line);
  }

  /** Sends the cards to where they lie after some other moves from the start. */
  goTo(line: readonly Forward[]): void {
    this.setLine(line);
    this.board.show(this.table());
    this.redraw();
  }

  /** Points at each move and makes it. False if anything else changed the table meanwhile. */
  async playOut(moves: readonly Forward[]): Promise<boolean> {
    const showing = Symbol();
    this.showing = showing;
    for (const move of moves) {
      await sleep(MOVING_MS);
      if (this.showing !== showing || this.hand.held) return false;
      this.point(move);
      await sleep(moves.length > LONG_LINE ? MOVING_MS / 2 : POINTING_MS);
      if (this.showing !== showing || this.hand.held) return false;
      const before = this.table();
      this.goTo([...this.line, move]);
      this.sound(move === DEAL ? "deal" : "move");
      this.report(before, [describeMove(before, move)]);
      this.showing = showing;
    }
    return true;
  }

  undo(): void {
    if (!this.current || this.terms.undoOther?.()) return;
    const [move, refusal] = [this.line.at(-1), this.terms.undoRefusal?.()];
    if (refusal || !move) {
      this.refuse(refusal ?? describeRefusal({ why: "nothing-to-undo" }));
      return;
    }
    const undone = [move, ...this.undone];
    this.goTo(this.line.slice(0, -1));
    this.report(this.table(), [describeUndo(this.table(), move)]);
    this.undone = undone;
  }

  redo(): void {
    if (!this.active()) return;
    const [move, ...later] = this.undone;
    if (move) this.make(move);
    else this.refuse(gettext("There is nothing to redo."));
    this.undone = later;
  }

  protected override attempt(move: Forward): void {
    const refusal = move === DEAL && this.terms.dealRefusal?.();
    if (refusal) this.refuse(refusal);
    else super.attempt(move);
  }

  protected keep(moves: readonly Forward[]): boolean {
    this.setLine([...this.line, ...moves]);
    return true;
  }

  protected changed(): void {
    this.redraw();
    this.terms.moved?.();
  }

  private setLine(line: readonly Forward[]): void {
    this.clearHand();
    this.line = line;
    this.undone = [];
    this.showing = null;
    this.current = this.start && after(this.start, line);
  }

  private redraw(): void {
    this.showMarks();
    this.onChange();
  }
}
