import "./tabletop.css";
import "./icons.css";
import "./screens.css";
import "./dialogs.css";
import { byId } from "../lib/dom.ts";
import { gettext } from "../lib/i18n.ts";
import { singleMoves } from "../model/choices.ts";
import { DEAL, type Forward } from "../model/moves.ts";
import { COLUMNS, type Position, type Table } from "../model/position.ts";
import { land, play, refusal } from "../model/rules.ts";
import type { Preferences } from "../net/preferences.ts";
import { Board } from "./board.ts";
import { ColumnButtons } from "./column-buttons.ts";
import type { Controls } from "./controls.ts";
import { Hand } from "./hand.ts";
import { showHeldCards } from "./held-cards.ts";
import { describeLegalMoves, showLegalMoves } from "./legal-moves.ts";
import { markBoard, type Pointing } from "./marking.ts";
import { announce, dismissMessage, hideMessage, say } from "./messages.ts";
import { DOUBLE_TAP_MS, PointerInput } from "./pointer.ts";
import { ignoreRepeatedPresses } from "./repeats.ts";
import { type Cue, playSound } from "./sound.ts";
import { describeMove, describeNews, describeRefusal } from "./words.ts";

/** The page's board, played by pointer, keys or screen reader. A subclass keeps the moves. */
export abstract class Tabletop implements Controls {
  readonly board = new Board(byId("board"));
  readonly hand: Hand;
  /** Takes the next gesture's moves, which are then not made. */
  intercept: ((moves: readonly Forward[]) => void) | null = null;
  /** Hears of each gesture's moves, once they have been made. */
  onMove: (before: Table, moves: readonly Forward[]) => void = () => {};
  protected readonly pointer: PointerInput;
  protected readonly preferences: Preferences;
  private readonly columnButtons: ColumnButtons;
  private pointing: Pointing = {};
  private lastDealPress = Number.NEGATIVE_INFINITY;

  abstract readonly tapMoves: boolean;
  protected abstract readonly hasCards: boolean;
  abstract table(): Table;
  abstract active(): boolean;
  abstract whenKnown(columns: readonly number[], act: () => void): void;
  abstract undo(): void;
  abstract redo(): void;
  /** Takes in some legal moves, or returns false. */
  protected abstract keep(moves: readonly Forward[]): boolean;
  protected abstract changed(): void;

  constructor(preferences: Preferences) {
    this.preferences = preferences;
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
    this.followLooks();
    this.board.onResize = () => {
      this.pointer.cancel();
      this.columnButtons.place();
      this.showMarks();
    };
    new ResizeObserver(([notes]) => {
      this.board.keepClear(notes?.contentRect.height ?? 0);
      this.showMarks();
    }).observe(byId("notes"));
    ignoreRepeatedPresses();
    preferences.addEventListener("change", () => this.followLooks());
    byId("fewer").addEventListener("click", () => this.hand.adjust(-1));
    byId("more").addEventListener("click", () => this.hand.adjust(1));
    byId("deal").addEventListener("click", (press) => this.deal(press));
    byId("undo").addEventListener("click", () => this.undo());
    byId("dismiss").addEventListener("click", dismissMessage);
    // A clicked button must not keep the focus, or Space would press it again and not deal.
    byId("table").addEventListener("mousedown", (event) => {
      if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
    });
  }

  private followLooks(): void {
    const { theme, deck, felt, back, hand, print, dimming, figures, numbers } =
      this.preferences.choices;
    const looks = { theme, deck, felt, back, hand, print, dimming, figures, numbers };
    Object.assign(document.documentElement.dataset, looks);
    this.board.fit(hand === "left", print === "large");
    this.columnButtons.place();
  }

  sound(cue: Cue): void {
    if (this.preferences.choices.sound === "on") playSound(cue);
  }

  deal(press?: MouseEvent): void {
    // A click that a key or a screen reader made has no count of clicks.
    if (press && (press.type !== "click" || press.detail > 0) && this.isRepeat(press)) return;
    this.make(DEAL);
  }

  /** Whether a press only repeats the last deal. */
  protected isRepeat({ timeStamp }: MouseEvent): boolean {
    const quick = timeStamp - this.lastDealPress < DOUBLE_TAP_MS;
    this.lastDealPress = timeStamp;
    return quick || !this.active();
  }

  /** Points at a move until the game changes. */
  point(move: Forward | null): void {
    this.hand.putDown();
    this.pointing = move ? { arrow: move } : {};
    this.showMarks();
  }

  make(move: Forward): void {
    this.whenKnown(COLUMNS, () => this.attempt(move));
  }

  /** Shows another table, until the next press of anything. */
  preview(table: Table): void {
    this.point(null);
    this.board.show(table);
    const pressed = new AbortController();
    const end = (): void => {
      pressed.abort();
      this.board.show(this.table());
    };
    for (const type of ["pointerdown", "keydown", "click"])
      document.addEventListener(type, end, { capture: true, signal: pressed.signal });
  }

  /** Lights every legal move until the game changes, or puts the lights out again. */
  toggleMoves(tell: (words: string) => void = say): void {
    this.whenKnown(COLUMNS, () => {
      const wasLit = this.pointing.legal?.length;
      this.clearHand();
      if (!wasLit) {
        const legal = showLegalMoves(this.table());
        this.pointing = { legal };
        tell(describeLegalMoves(this.table(), legal));
      }
      this.showMarks();
    });
  }

  protected refuse(words: string): void {
    this.sound("refuse");
    say(words);
  }

  protected attempt(move: Forward): void {
    const refused = refusal(this.table(), move);
    if (refused) this.refuse(describeRefusal(refused));
    else this.forward([move], describeMove(this.table(), move));
  }

  /** Plays the single moves that make up one gesture. */
  protected forward(moves: readonly Forward[], words: string): void {
    const before = this.table();
    const stages: Position[] = [];
    let { position } = before;
    for (const move of moves) {
      stages.push(land(position, move));
      position = play(position, before.faces, move);
    }
    const { intercept } = this;
    this.clearHand();
    intercept?.(moves);
    if (intercept || !this.keep(moves)) return;
    const completes = position.runs.length > before.position.runs.length;
    this.board.show(this.table(), completes ? stages : stages.slice(0, -1));
    this.sound(moves[0] === DEAL ? "deal" : "move");
    const cost =
      moves.length > 1 ? [gettext("That took %(count)s moves.", { count: moves.length })] : [];
    this.report(before, [words, ...cost]);
    this.onMove(before, moves);
    this.changed();
  }

  /** Announces a change, if there was any. */
  protected report(before: Table, words: string[]): boolean {
    const after = this.table();
    const all = [...words, ...describeNews(before, after)];
    if (all.length > 0) announce(all.join(" "));
    if (after.position.runs.length > before.position.runs.length) this.sound("run");
    return all.length > 0;
  }

  protected clearHand(): void {
    this.pointer.abandon();
    this.pointing = {};
    this.hand.putDown();
    hideMessage();
  }

  protected showMarks(): void {
    if (!this.hasCards) return;
    markBoard(this.board, this.table(), this.hand, this.pointing);
    this.columnButtons.describe();
  }
}
