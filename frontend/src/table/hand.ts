import { gettext } from "../lib/i18n.ts";
import { bestMove } from "../model/best-move.ts";
import {
  type Destination,
  destinations,
  fittedShift,
  type Grip,
  gestureRefusal,
  gripRefusal,
  liftable,
} from "../model/choices.ts";
import type { Shift } from "../model/moves.ts";
import { columnAt, runLength, type Table } from "../model/position.ts";
import { describeGrip, describeRefusal } from "./words.ts";

export interface HeldCards extends Grip {
  /** Chosen by column and not by card, so a target takes as many of the run as fit on it. */
  readonly adjustable: boolean;
}

export interface HandListener {
  table(): Table;
  /** The gesture is legal. */
  move(shift: Shift): void;
  refuse(words: string): void;
  /** Something else is held now, or nothing. */
  change(): void;
}

/** The cards that the player has picked up. Pointer, keys and screen readers all go through it. */
export class Hand {
  held: HeldCards | null = null;
  private readonly listener: HandListener;

  constructor(listener: HandListener) {
    this.listener = listener;
  }

  destinations(): Destination[] {
    return this.held ? destinations(this.listener.table(), this.held, this.held.adjustable) : [];
  }

  private hold(held: HeldCards | null): void {
    if (!held && !this.held) return;
    this.held = held;
    this.listener.change();
  }

  putDown(): void {
    this.hold(null);
  }

  pickUp({ source, count }: Grip, adjustable = false): void {
    const refusal = gripRefusal(this.listener.table(), { source, count });
    this.hold(refusal ? null : { source, count, adjustable });
    if (refusal) this.listener.refuse(describeRefusal(refusal));
  }

  /** Holds more cards of the column, or fewer. */
  adjust(change: number): void {
    if (!this.held) return;
    const most = liftable(this.listener.table(), this.held.source);
    this.hold({ ...this.held, count: Math.max(1, Math.min(most, this.held.count + change)) });
  }

  /** Moves the held cards to a column, or says why not. Either way the hand is then empty. */
  placeOn(target: number): void {
    const { held, listener } = this;
    if (!held) return;
    const table = listener.table();
    const { source, count } = held;
    const shift = held.adjustable ? fittedShift(table, held, target) : { source, target, count };
    const refusal = gestureRefusal(table, shift);
    this.putDown();
    if (refusal) listener.refuse(describeRefusal(refusal));
    else listener.move(shift);
  }

  /** Moves cards, by default the held ones, to their best place, or says why not. */
  placeBest(grip: Grip | null = this.held): void {
    if (!grip) return;
    const { listener } = this;
    const table = listener.table();
    const refusal = gripRefusal(table, grip);
    const shift = refusal ? null : bestMove(table, grip);
    this.putDown();
    if (shift) listener.move(shift);
    else if (refusal) listener.refuse(describeRefusal(refusal));
    else
      listener.refuse(
        gettext("No column takes the %(cards)s.", { cards: describeGrip(table, grip) }),
      );
  }

  /** A column was named: pick up its run, put that down again, or move the held cards there. */
  chooseColumn(source: number): void {
    const { position, faces } = this.listener.table();
    if (this.held?.source === source) this.putDown();
    else if (this.held) this.placeOn(source);
    else this.pickUp({ source, count: runLength(columnAt(position, source), faces) }, true);
  }

  /** A card was tapped, or with a count of 0 the felt below a column. */
  tap(grip: Grip, adjustable: boolean): void {
    const { held } = this;
    if (held && held.source !== grip.source) {
      const takes = this.destinations().some(({ shift }) => shift.target === grip.source);
      const changedMind = !takes && grip.count > 0 && !gripRefusal(this.listener.table(), grip);
      // The reason is given even so, since the tap may have been meant as a move.
      this.placeOn(grip.source);
      if (changedMind) this.pickUp(grip, adjustable);
    } else if (grip.count === 0 || grip.count === held?.count) {
      this.putDown();
    } else {
      this.pickUp(grip, adjustable);
    }
  }
}
