import { create } from "../lib/dom.ts";
import { type Card, writeCard } from "../model/cards.ts";
import { faceElements } from "./faces.ts";
import type { Layout, Place, Point } from "./layout.ts";

type Flag =
  | "dim"
  | "in-run"
  | "joined"
  | "held"
  | "carried"
  | "awaited"
  | "buried"
  | "dealt"
  | "hinted"
  | "down"
  | "turning"
  | "squeezed";

/** One card's element. It remembers what it shows, and touches the page only for a change. */
export class Sprite {
  readonly element: HTMLElement;
  pile = "";
  zIndex = 0;
  private place: Place | null = null;
  private drawn = "";
  private turning = 0;
  private readonly flags = new Set<Flag>(["down"]);
  private readonly styles = new Map<string, string>();

  constructor(parent: HTMLElement) {
    this.element = create("div", "card down", parent);
  }

  private style(name: string, value: string): void {
    if (this.styles.get(name) === value) return;
    this.styles.set(name, value);
    this.element.style.setProperty(name, value);
  }

  enter(pile: string): void {
    this.pile = pile;
    this.element.dataset.pile = pile;
  }

  raise(zIndex: number): void {
    this.zIndex = zIndex;
    this.style("z-index", String(zIndex));
  }

  /** Sends the card to a place, `delay` milliseconds from now, turned by `turn` revolutions. */
  moveTo(place: Place, layout: Layout, delay = 0, turn = 0): void {
    this.place = place;
    // A card scales about its middle, so a small one is shifted to keep its corner in place.
    const inset = (1 - place.scale) / 2;
    const x = place.x - inset * layout.cardWidth;
    const y = place.y - inset * layout.cardHeight;
    const translate = `${x}px ${y}px`;
    if (this.styles.get("translate") !== translate) this.style("transition-delay", `${delay}ms`);
    this.style("translate", translate);
    this.style("scale", place.scale === 1 ? "none" : String(place.scale));
    this.style("rotate", turn ? `${turn}turn` : "none");
  }

  /** Holds the card away from its place, under the pointer. */
  carry(offset: Point): void {
    if (!this.place) return;
    const { x, y } = this.place;
    this.style("transition-delay", "0ms");
    this.style("translate", `${x + offset.x}px ${y + offset.y}px`);
  }

  private cancelTurn(): void {
    if (this.turning) clearTimeout(this.turning);
    this.turning = 0;
  }

  showBack(): void {
    this.cancelTurn();
    this.flag("turning", false);
    this.flag("down", true);
  }

  /** Turns the card up after `delay` milliseconds. */
  turn(face: Card, layout: Layout, delay: number): void {
    const flip = (): void => {
      this.showFace(face, layout);
      this.flag("turning", true);
    };
    if (delay === 0) flip();
    else this.turning ||= window.setTimeout(flip, delay);
  }

  showFace(face: Card, layout: Layout): void {
    this.cancelTurn();
    const drawn = `${writeCard(face)} ${layout.plain}`;
    if (drawn !== this.drawn) {
      this.drawn = drawn;
      this.element.dataset.card = writeCard(face);
      this.element.replaceChildren(faceElements(face, layout.plain));
    }
    // The index shrinks to fit what shows of a card in a long column.
    const full = layout.indexSize;
    const fitting = (this.place?.strip ?? full) * 1.06;
    this.style("font-size", `${Math.round(Math.min(full, fitting))}px`);
    this.flag("squeezed", fitting < full * 1.05);
    this.flag("down", false);
  }

  has(name: Flag): boolean {
    return this.flags.has(name);
  }

  flag(name: Flag, on: boolean): void {
    if (this.has(name) === on) return;
    if (on) this.flags.add(name);
    else this.flags.delete(name);
    this.element.classList.toggle(name, on);
  }
}
