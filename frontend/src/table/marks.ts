import { cover, create, setText } from "../lib/dom.ts";
import type { Destination } from "../model/choices.ts";
import { DEAL, type Forward, type Shift } from "../model/moves.ts";
import { COLUMNS, columnAt, type Position, RUNS_TO_WIN } from "../model/position.ts";
import type { Box, Layout, Point } from "./layout.ts";

function frontBox(layout: Layout, position: Position, at: number): Box {
  const column = columnAt(position, at);
  return layout.cardBox(column, at, Math.max(column.cards.length - 1, 0));
}

/** The middle of a box's lower edge. */
function foot({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height };
}

/** An arrow that dips below the columns between its ends, and comes up under its target. */
function shiftArrow(layout: Layout, position: Position, shift: Shift, size: number): string {
  const footOf = (at: number): Point => foot(frontBox(layout, position, at));
  const [from, to] = [footOf(shift.source), footOf(shift.target)];
  const passed = COLUMNS.filter((at) => (at - shift.source) * (at - shift.target) <= 0);
  const lowest = Math.max(...passed.map((at) => footOf(at).y));
  const floor = Math.min(lowest + size * 2.6, layout.floor - size / 2);
  const tip = to.y + size * 0.55;
  const bend = Math.sign(to.x - from.x) * size;
  return `M${from.x} ${from.y}V${floor - size}q0 ${size} ${bend} ${size}H${to.x - bend}
    q${bend} 0 ${bend} ${-size}V${tip}m${-size * 0.6} ${size * 0.75}L${to.x} ${tip}
    l${size * 0.6} ${size * 0.75}`;
}

function dealArrow(layout: Layout, size: number): string {
  const { x, y, width, height } = layout.stockArea();
  const towards = layout.room.mirrored ? -1 : 1;
  const tip = x + width / 2 - towards * (width / 2 + size * 0.4);
  const barb = -towards * size * 0.75;
  return `M${tip + barb * 2.2} ${y + height / 2}H${tip}m${barb} ${-size * 0.6}
    l${-barb} ${size * 0.6}l${barb} ${size * 0.6}`;
}

/** All that is drawn on a board besides the cards. Arrows lie below them, and so hide none. */
export class Marks {
  private readonly columnSpaces: HTMLElement[];
  private readonly runSpace: HTMLElement;
  private readonly stockSpace: HTMLElement;
  private readonly arrow: HTMLElement;
  private readonly numbers: HTMLElement[];
  private readonly frames: HTMLElement[];
  private readonly routes: HTMLElement;
  private readonly runsHome: HTMLElement;
  private readonly dealsLeft: HTMLElement;

  constructor(surface: HTMLElement, board: HTMLElement) {
    this.columnSpaces = COLUMNS.map(() => create("div", "space", surface));
    this.runSpace = create("div", "space home", surface);
    this.stockSpace = create("div", "space", surface);
    this.arrow = create("div", "arrow", surface);
    const overlay = create("div", "overlay", board);
    overlay.ariaHidden = "true";
    this.numbers = COLUMNS.map(() => create("div", "column-number", overlay));
    this.frames = COLUMNS.map(() => create("div", "frame", overlay));
    this.routes = create("div", "routes", overlay);
    this.runsHome = create("div", "runs-home", overlay);
    this.dealsLeft = create("div", "deals-left", overlay);
  }

  placeSpaces(layout: Layout): void {
    this.columnSpaces.forEach((space, at) => {
      cover(space, layout.cardBox({ cards: [], down: 0 }, at, 0));
    });
    this.numbers.forEach((number, at) => {
      cover(number, layout.numberBox(at));
      setText(number, String(at + 1));
    });
    cover(this.runSpace, layout.runBox(0));
    cover(this.stockSpace, layout.stockBox(1));
  }

  showCounts(layout: Layout, { dealsLeft, runs }: Position): void {
    cover(this.dealsLeft, layout.stockBox(Math.max(dealsLeft, 1)));
    this.dealsLeft.hidden = dealsLeft === 0;
    setText(this.dealsLeft, String(dealsLeft));
    cover(this.runsHome, layout.runBox(Math.max(runs.length - 1, 0)));
    this.runsHome.classList.toggle("none", runs.length === 0);
    setText(this.runsHome, `${runs.length}/${RUNS_TO_WIN}`);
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

  /** Lists under each column the numbers of those that its cards can go to. */
  showRoutes(layout: Layout, position: Position, shifts: readonly Shift[]): void {
    this.routes.replaceChildren();
    for (const at of new Set(shifts.map(({ source }) => source))) {
      const box = frontBox(layout, position, at);
      const top = foot(box).y;
      // The list hangs below the card, and climbs onto it only where the board ends.
      const slot = create("div", "", this.routes);
      cover(slot, { ...box, y: 0, height: layout.floor });
      slot.style.gridTemplateRows = `minmax(0, ${top}px) auto`;
      const targets = shifts.filter(({ source }) => source === at).map(({ target }) => target + 1);
      create("span", "", slot).textContent = [...new Set(targets)].sort((a, b) => a - b).join(", ");
    }
  }

  showArrow(layout: Layout, position: Position, move: Forward | null): void {
    if (!move) {
      this.arrow.replaceChildren();
      return;
    }
    const size = Math.max(11, layout.cardWidth * 0.2);
    const data = move === DEAL ? dealArrow(layout, size) : shiftArrow(layout, position, move, size);
    const path = (name: string): string => `<path class="${name}" d="${data}"/>`;
    this.arrow.innerHTML = `<svg>${path("edge")}${path("line")}</svg>`;
  }
}
