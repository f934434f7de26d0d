import { cover, create, setText } from "../lib/dom.ts";
import type { Destination } from "../model/choices.ts";
import { DEAL, type Forward } from "../model/moves.ts";
import { COLUMNS, columnAt, type Position, RUNS_TO_WIN } from "../model/position.ts";
import type { Box, Layout, Point } from "./layout.ts";

function frontBox(layout: Layout, position: Position, at: number, depth = 1): Box {
  const column = columnAt(position, at);
  return layout.cardBox(column, at, Math.max(column.cards.length - depth, 0));
}

/** A curved arrow as two paths, the shaft and the head. */
function arrowPaths(from: Point, to: Point, size: number): [string, string] {
  const rise = Math.min(Math.abs(to.x - from.x) * 0.25 + size, size * 5);
  const bend = { x: (from.x + to.x) / 2, y: Math.max(from.y, to.y) + rise };
  const heading = Math.atan2(to.y - bend.y, to.x - bend.x);
  const barb = (angle: number): string =>
    `${to.x - size * Math.cos(heading + angle)} ${to.y - size * Math.sin(heading + angle)}`;
  return [
    `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`,
    `M${barb(0.6)}L${to.x} ${to.y}L${barb(-0.6)}`,
  ];
}

/** All that is drawn on a board besides the cards: spaces below them, frames and arrows above. */
export class Marks {
  private readonly columnSpaces: HTMLElement[];
  private readonly runSpaces: HTMLElement[];
  private readonly stockSpace: HTMLElement;
  private readonly frames: HTMLElement[];
  private readonly dealsLeft: HTMLElement;
  private readonly arrow: HTMLElement;

  constructor(surface: HTMLElement, board: HTMLElement) {
    this.columnSpaces = COLUMNS.map(() => create("div", "space", surface));
    this.runSpaces = Array.from({ length: RUNS_TO_WIN }, () =>
      create("div", "space home", surface),
    );
    this.stockSpace = create("div", "space", surface);
    const overlay = create("div", "overlay", board);
    overlay.ariaHidden = "true";
    this.frames = COLUMNS.map(() => create("div", "frame", overlay));
    this.dealsLeft = create("div", "deals-left", overlay);
    this.arrow = create("div", "arrow", overlay);
  }

  placeSpaces(layout: Layout): void {
    this.columnSpaces.forEach((space, at) => {
      cover(space, layout.cardBox({ cards: [], down: 0 }, at, 0));
    });
    this.runSpaces.forEach((space, at) => {
      cover(space, layout.runBox(at));
    });
    cover(this.stockSpace, layout.stockBox(1));
  }

  showDealsLeft(layout: Layout, count: number): void {
    cover(this.dealsLeft, layout.stockBox(Math.max(count, 1)));
    this.dealsLeft.hidden = count === 0;
    setText(this.dealsLeft, String(count));
  }

  showFrames(layout: Layout, position: Position, destinations: readonly Destination[]): void {
    this.frames.forEach((frame, at) => {
      const fit = destinations.find(({ shift }) => shift.target === at)?.fit;
      frame.className = fit ? `frame ${fit}` : "frame";
      if (fit) cover(frame, frontBox(layout, position, at));
    });
  }

  /** Lights the frame that dragged cards would drop into. */
  aim(target: number | null): void {
    this.frames.forEach((frame, at) => {
      frame.classList.toggle("aimed", at === target);
    });
  }

  showArrow(layout: Layout, position: Position, move: Forward | null): void {
    if (!move) {
      this.arrow.replaceChildren();
      return;
    }
    const size = Math.max(11, layout.cardWidth * 0.2);
    const middle = ({ x, y, width, height }: Box, depth = 0.55): Point => {
      return { x: x + width / 2, y: Math.min(y + height * depth, layout.room.height - size) };
    };
    let paths: string[];
    if (move === DEAL) {
      const stock = middle(layout.stockBox(position.dealsLeft), 0.8);
      const inward = layout.room.mirrored ? 1 : -1;
      const from = { x: stock.x + inward * layout.pitch * 2, y: stock.y + size };
      paths = arrowPaths(from, stock, size);
    } else {
      const source = frontBox(layout, position, move.source, move.count);
      const from = middle(source, move.count > 1 ? 0.12 : 0.55);
      paths = arrowPaths(from, middle(frontBox(layout, position, move.target)), size);
    }
    const path = (name: string): string => `<path class="${name}" d="${paths.join("")}"/>`;
    this.arrow.innerHTML = `<svg>${path("edge")}${path("line")}</svg>`;
  }
}
