import "./board.css";
import { create, prefersReducedMotion } from "../lib/dom.ts";
import { type CardId, followsInSuit, PACK_SIZE } from "../model/cards.ts";
import { type Grip, liftable } from "../model/choices.ts";
import { COLUMNS, columnAt, type Position, type Table } from "../model/position.ts";
import { contains, Layout, type Point, type Room } from "./layout.ts";
import { Marks } from "./marks.ts";
import { Sprite } from "./sprite.ts";

/** What lies under a point. `count` is 0 where the column has no card there. */
export type Hit = "stock" | Grip | null;

/** What the player and the page add to the room that the board measures for itself. */
type Fitting = Pick<Room, "mirrored" | "largePrint" | "foot">;

const STAGE_MS = 190;
const OPENING_STAGGER_MS = 9;
const RUN_STAGGER_MS = 28;
/** Long enough for a completed run to reach its pile. */
const RUN_HOME_MS = 800;

/** Draws a table and animates its changes. It takes no input and knows no server. */
export class Board {
  readonly element: HTMLElement;
  /** The layer that holds the cards, and so receives the pointer. */
  readonly surface: HTMLElement;
  readonly marks: Marks;
  layout: Layout;
  onResize: () => void = () => {};
  private readonly sprites: Sprite[];
  private table: Table | null = null;
  private fitting: Fitting = { mirrored: false, largePrint: false, foot: 0 };
  private celebrating = false;
  private topZIndex = 0;
  private nextStage = 0;
  private stagesLeft = 0;

  constructor(element: HTMLElement) {
    this.element = element;
    element.classList.add("board");
    this.surface = create("div", "surface", element);
    this.surface.ariaHidden = "true";
    this.marks = new Marks(this.surface, element);
    this.sprites = Array.from({ length: PACK_SIZE }, () => new Sprite(this.surface));
    this.layout = this.measure();
    new ResizeObserver(() => this.resize()).observe(element);
  }

  private measure(): Layout {
    const { clientWidth: width, clientHeight: height, style } = this.element;
    // The stylesheet gives these in rem, so that they follow the size of the browser's text.
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const styles = getComputedStyle(this.element);
    const length = (name: string): number => Number(styles.getPropertyValue(name)) * rem;
    const margins = { rail: length("--rail"), head: length("--head"), line: rem };
    const layout = new Layout({ width, height, ...margins, ...this.fitting });
    style.setProperty("--card-width", `${layout.cardWidth}px`);
    style.setProperty("--card-height", `${layout.cardHeight}px`);
    this.element.classList.toggle("compact", layout.compact);
    this.element.classList.toggle("plain", layout.plain);
    this.marks.placeSpaces(layout);
    return layout;
  }

  private resize(): void {
    const before = JSON.stringify(this.layout.room);
    this.layout = this.measure();
    if (JSON.stringify(this.layout.room) === before) return;
    this.instantly(() => this.settle());
    this.onResize();
  }

  private instantly(draw: () => void): void {
    this.element.classList.add("still");
    draw();
    // Reading a size applies the styles while transitions are off.
    void this.element.offsetWidth;
    this.element.classList.remove("still");
  }

  fit(mirrored: boolean, largePrint: boolean): void {
    Object.assign(this.fitting, { mirrored, largePrint });
    this.resize();
  }

  /** Keeps the columns out of this much of the board's bottom. Long ones close up. */
  keepClear(foot: number): void {
    this.fitting = { ...this.fitting, foot };
    this.layout = new Layout({ ...this.layout.room, foot });
    if (!this.nextStage) this.settle();
  }

  /** How long the cards will take to come to rest, at most. */
  get msUntilStill(): number {
    return prefersReducedMotion() ? 0 : this.stagesLeft * STAGE_MS + RUN_HOME_MS;
  }

  /** Shows a table that does not follow from the last. With `dealt`, the cards are dealt out. */
  reset(table: Table, dealt = false): void {
    this.table = table;
    this.celebrating = false;
    this.element.classList.remove("celebrating");
    if (!dealt) {
      this.instantly(() => this.settle());
      return;
    }
    const { x, y, width } = this.layout.stockBox(1);
    const place = { x, y, scale: width / this.layout.cardWidth, faceUp: false, strip: 0 };
    this.instantly(() => {
      for (const sprite of this.sprites) {
        sprite.enter("pack");
        sprite.moveTo(place, this.layout);
        sprite.showBack();
      }
    });
    this.settle();
  }

  /** Moves the cards to a new table, by way of some positions. Input need not wait for it. */
  show(table: Table, via: readonly Position[] = []): void {
    clearTimeout(this.nextStage);
    this.table = table;
    const [stage, ...later] = prefersReducedMotion() ? [] : via;
    this.stagesLeft = via.length;
    this.element.classList.toggle("on-the-way", stage !== undefined);
    this.draw({ ...table, position: stage ?? table.position });
    this.nextStage = stage
      ? window.setTimeout(() => this.show(this.table ?? table, later), STAGE_MS)
      : 0;
  }

  /** Takes in newly known faces without cutting an animation short. */
  update(table: Table): void {
    const staging =
      this.nextStage !== 0 && table.position.dealsLeft === this.table?.position.dealsLeft;
    if (staging) this.table = table;
    else this.show(table);
  }

  /** Sends every card to its final place. */
  settle(): void {
    if (this.table) this.show(this.table);
  }

  private sprite(id: CardId): Sprite {
    return this.sprites[id] as Sprite;
  }

  private draw(table: Table): void {
    if (this.celebrating) {
      this.drawLegs(table);
      return;
    }
    const animate = !this.element.classList.contains("still") && !prefersReducedMotion();
    const lifts = new Map(COLUMNS.map((at) => [`column-${at + 1}`, liftable(table, at)]));
    for (const [pile, cards] of this.layout.piles(table.position)) {
      const firstLiftable = cards.length - (lifts.get(pile) ?? cards.length);
      const faces = cards.map(([id, place]) => (place.faceUp ? table.faces[id] : null));
      let beneath = 0;
      cards.forEach(([id, place], index) => {
        const sprite = this.sprite(id);
        const arriving = sprite.pile !== pile;
        let delay = 0;
        if (arriving) sprite.flag("dealt", sprite.pile === "stock");
        if (arriving && sprite.pile === "pack" && pile !== "stock") delay = id * OPENING_STAGGER_MS;
        if (arriving && pile.startsWith("run")) delay = index * RUN_STAGGER_MS;
        // A card that arrives goes above all others, so it also flies over them.
        if (arriving || sprite.zIndex <= beneath) sprite.raise(++this.topZIndex);
        if (arriving) sprite.enter(pile);
        beneath = sprite.zIndex;
        const face = faces[index] ?? null;
        if (!sprite.has("carried")) sprite.moveTo(place, this.layout, delay);
        if (!face) sprite.showBack();
        else if (animate && sprite.has("down")) sprite.turn(face, this.layout, delay);
        else sprite.showFace(face, this.layout);
        sprite.flag("awaited", place.faceUp && !face);
        sprite.flag("dim", face !== null && index < firstLiftable);
        const joined = followsInSuit(face, faces[index - 1]);
        sprite.flag("joined", joined);
        sprite.flag("in-run", joined || followsInSuit(faces[index + 1], face));
        sprite.flag("buried", cards[index + 1]?.[1] === place);
      });
    }
    this.marks.showCounts(this.layout, table.position);
  }

  private drawLegs({ position, faces }: Table): void {
    position.runs.forEach((run, leg) => {
      [...run].reverse().forEach((id, joint) => {
        const place = this.layout.legPlace(leg, joint);
        const sprite = this.sprite(id);
        sprite.flag("buried", false);
        sprite.flag("joined", false);
        sprite.raise(this.topZIndex + joint);
        sprite.moveTo(place, this.layout, (12 - joint) * 55 + leg * 25, place.turn);
        const face = faces[id];
        if (face) sprite.showFace(face, this.layout);
      });
    });
  }

  celebrate(): void {
    this.settle();
    this.celebrating = true;
    this.element.classList.add("celebrating");
    this.settle();
  }

  /** The sprites of some gripped cards, from the back. */
  gripped({ source, count }: Grip): Sprite[] {
    const cards = this.table ? columnAt(this.table.position, source).cards : [];
    return cards.slice(cards.length - count).map((id) => this.sprite(id));
  }

  /** Marks the gripped cards, and no others. */
  highlight(flag: "held" | "hinted", grips: readonly Grip[]): void {
    const marked = grips.flatMap((grip) => this.gripped(grip));
    for (const sprite of this.sprites) sprite.flag(flag, marked.includes(sprite));
  }

  /** Takes cards off their column to follow the pointer, until `release`. */
  lift(grip: Grip): Sprite[] {
    this.settle();
    const sprites = this.gripped(grip);
    for (const sprite of sprites) {
      sprite.raise(++this.topZIndex);
      sprite.flag("carried", true);
    }
    return sprites;
  }

  release(): void {
    for (const sprite of this.sprites) sprite.flag("carried", false);
    this.settle();
  }

  /** Goes by where the cards will come to rest, so it is right during an animation too. */
  hit(point: Point): Hit {
    const { layout, table } = this;
    if (!table) return null;
    if (contains(layout.stockArea(), point, 5)) return "stock";
    const source = Math.round(layout.columnNear(point.x));
    const column = table.position.columns[source];
    if (!column || point.y < layout.top - 4) return null;
    const { length } = column.cards;
    const index = column.cards.findLastIndex(
      (_, at) => layout.cardBox(column, source, at).y <= point.y,
    );
    const foot = layout.cardBox(column, source, Math.max(length - 1, 0)).y + layout.cardHeight;
    // Adding 0 turns the -0 that rounding can give into 0.
    return { source: source + 0, count: point.y > foot + 12 ? 0 : length - Math.max(index, 0) };
  }
}
