import { type Grip, gripRefusal } from "../model/choices.ts";
import { awaitsAnyFace, COLUMN_COUNT, COLUMNS, columnAt } from "../model/position.ts";
import type { Board, Hit } from "./board.ts";
import type { Controls } from "./controls.ts";
import type { Point } from "./layout.ts";
import type { Sprite } from "./sprite.ts";

const DRAG_START_PX = 6;
/** A drag that ends this near its start was a tap by an unsteady finger. */
const UNSTEADY_PX = 14;
export const FINGER_PX = 30;
/** Windows' usual limit for a double click. */
export const DOUBLE_TAP_MS = 500;
/** How far from a column that takes them cards may be dropped, in columns. */
const DROP_REACH = 0.9;
/** Cards that show less than this are too thin for a finger to tell apart. */
const THIN_STRIP_PX = 16;

interface Press {
  readonly pointerId: number;
  /** The board's corner on the screen. */
  readonly origin: Point;
  readonly start: Point;
  readonly hit: Hit;
  carried: Sprite[] | null;
}

/** Turns one pointer at a time, mouse, pen or finger, into taps and drags. */
export class PointerInput {
  private readonly board: Board;
  private readonly controls: Controls;
  private press: Press | null = null;
  private lastTap = { time: Number.NEGATIVE_INFINITY, source: -1, y: 0 };

  constructor(board: Board, controls: Controls) {
    this.board = board;
    this.controls = controls;
    const { surface } = board;
    surface.addEventListener("pointerdown", (event) => this.down(event));
    surface.addEventListener("pointermove", (event) => this.drag(event));
    surface.addEventListener("pointerup", (event) => this.up(event));
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    // Two fingers pinch, unless the first is already carrying cards.
    surface.addEventListener("touchmove", (event) => this.press?.carried && event.preventDefault());
    visualViewport?.addEventListener("resize", () => {
      surface.classList.toggle("zoomed", (visualViewport?.scale ?? 1) > 1);
    });
    for (const type of ["pointercancel", "lostpointercapture"] as const) {
      surface.addEventListener(type, (event) => {
        if (event.pointerId === this.press?.pointerId) this.cancel();
      });
    }
  }

  /** Ends a drag with no move: the cards go back. */
  cancel(): void {
    const carried = this.press?.carried;
    if (!carried) {
      this.press = null;
      return;
    }
    this.abandon();
    this.controls.hand.putDown();
  }

  /** Lets go of the cards being dragged, if any. */
  abandon(): void {
    if (!this.press?.carried) return;
    this.press = null;
    this.board.release();
  }

  private down(event: PointerEvent): void {
    if (!this.press?.carried) this.press = null;
    if (this.press || !event.isPrimary || event.button !== 0 || !this.controls.active()) return;
    const origin = this.board.element.getBoundingClientRect();
    const start = { x: event.clientX - origin.x, y: event.clientY - origin.y };
    const hit = this.board.hit(start);
    this.press = { pointerId: event.pointerId, origin, start, hit, carried: null };
    this.board.surface.setPointerCapture(event.pointerId);
  }

  private offset({ origin, start }: Press, event: PointerEvent): Point {
    return { x: event.clientX - origin.x - start.x, y: event.clientY - origin.y - start.y };
  }

  private isThin({ source }: Grip): boolean {
    const column = columnAt(this.controls.table().position, source);
    return this.board.layout.steps(column).up < THIN_STRIP_PX;
  }

  private drag(event: PointerEvent): void {
    const { press, controls } = this;
    if (press?.pointerId !== event.pointerId) return;
    const { hit } = press;
    if (!hit || hit === "stock" || hit.count === 0) return;
    const offset = this.offset(press, event);
    if (!press.carried) {
      if (Math.hypot(offset.x, offset.y) < DRAG_START_PX) return;
      // With other cards held, a slip of the finger must not spoil the tap that places them.
      if (controls.hand.held && Math.hypot(offset.x, offset.y) < UNSTEADY_PX) return;
      if (gripRefusal(controls.table(), hit)) return;
      controls.hand.pickUp(hit, this.isThin(hit));
      press.carried = this.board.lift(hit);
    }
    for (const sprite of press.carried) sprite.carry(offset);
    this.board.marks.aim(this.dropColumn(press, hit, offset));
  }

  /** The nearest column in reach that takes the cards, or else simply the nearest. */
  private dropColumn(press: Press, { source }: Grip, offset: Point): number {
    const { layout } = this.board;
    const cardAt = source + offset.x / layout.pitch;
    const at = (cardAt + layout.columnNear(press.start.x + offset.x)) / 2;
    const nearest = Math.max(0, Math.min(COLUMN_COUNT - 1, Math.round(at)));
    if (Math.abs(cardAt - source) < 0.4) return source;
    const [taker] = this.controls.hand
      .destinations()
      .map(({ shift }) => shift.target)
      .filter((target) => target === nearest || Math.abs(target - at) < DROP_REACH)
      .sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
    return taker ?? nearest;
  }

  private up(event: PointerEvent): void {
    const { press, controls } = this;
    if (press?.pointerId !== event.pointerId) return;
    const { hit, carried } = press;
    const offset = this.offset(press, event);
    const travelled = Math.hypot(offset.x, offset.y) >= UNSTEADY_PX;
    this.press = null;
    if (hit === "stock") {
      controls.deal(event);
    } else if (!hit) {
      controls.hand.putDown();
    } else if (!carried && travelled && hit.count > 0 && !controls.hand.held) {
      // The cards never left: they can't be lifted, or their face had not arrived yet.
      const target = this.dropColumn(press, hit, offset);
      controls.whenKnown([hit.source, target], () => {
        controls.hand.pickUp(hit);
        if (target !== hit.source) controls.hand.placeOn(target);
      });
    } else if (!carried) {
      this.tap(hit, event);
    } else {
      const target = this.dropColumn(press, hit, offset);
      this.board.release();
      const drop = (): void => {
        // While it waited for the server, the player may have lifted other cards.
        if (controls.hand.held?.source !== hit.source) controls.hand.pickUp(hit);
        controls.hand.placeOn(target);
      };
      if (target !== hit.source) controls.whenKnown([target], drop);
      else if (travelled) controls.hand.putDown();
      else this.tap(hit, event, true);
    }
  }

  /** With `lifted`, the finger slid far enough to pick the cards up already. */
  private tap(grip: Grip, event: PointerEvent, lifted = false): void {
    const { controls, lastTap } = this;
    const { hand, tapMoves } = controls;
    const sameSpot =
      lastTap.source === grip.source &&
      Math.abs(event.clientY - lastTap.y) < (tapMoves ? FINGER_PX : UNSTEADY_PX);
    const again = sameSpot && event.timeStamp - lastTap.time < DOUBLE_TAP_MS;
    this.lastTap = { time: event.timeStamp, source: grip.source, y: event.clientY };
    if (tapMoves) {
      if (lifted) hand.putDown();
      // The first tap has moved the cards or is waiting to, and this would move those behind.
      if (again || (sameSpot && awaitsAnyFace(controls.table()))) return;
    } else if (lifted && !again) return;
    controls.whenKnown(again || tapMoves ? COLUMNS : [grip.source], () => {
      if (tapMoves && !hand.held && grip.count > 0) hand.placeBest(grip);
      else if (again && hand.held?.source === grip.source) hand.placeBest();
      else hand.tap(grip, this.isThin(grip));
    });
  }
}
