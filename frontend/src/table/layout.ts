/** Where everything lies on a board of a given size. Plain arithmetic, in CSS pixels. */

import type { CardId } from "../model/cards.ts";
import {
  COLUMN_COUNT,
  type Column,
  type Position,
  RUNS_TO_WIN,
  STOCK_DEALS,
  stockRow,
} from "../model/position.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export interface Room {
  readonly width: number;
  readonly height: number;
  /** The width kept free at each side of a low screen, where the runs and stock then go. Or 0. */
  readonly rail: number;
  /** The least height of the row above the columns, which the page's figures share. */
  readonly head?: number;
  /** The height at the bottom that a message covers. */
  readonly foot?: number;
  /** The height of a line of small text. */
  readonly line?: number;
  readonly mirrored: boolean;
  readonly largePrint?: boolean;
}

/** A card's top left corner and its size there. */
export interface Place extends Point {
  readonly scale: number;
  readonly faceUp: boolean;
  /** The height that shows of a covered card. */
  readonly strip: number;
}

const ASPECT = 1.4;
/** An upright phone has height to spare, and a finger needs all it can get. */
const TALL_ASPECT = 1.7;
/** Narrower cards than this get a large index and one pip, as all do in large print. */
const COMPACT_WIDTH = 60;

export class Layout {
  readonly room: Room;
  readonly cardWidth: number;
  readonly cardHeight: number;
  readonly compact: boolean;
  /** Whether faces have one pip and no court figure. */
  readonly plain: boolean;
  /** The font size of a card's rank. */
  readonly indexSize: number;
  /** From one column to the next. */
  readonly pitch: number;
  /** The top of the columns. */
  readonly top: number;
  /** The lowest point that a column may reach. */
  readonly floor: number;
  private readonly line: number;
  private readonly left: number;
  private readonly margin: number;
  /** The size of the runs and the stock, beside that of a card in play. */
  private readonly pileScale: number;

  constructor(room: Room) {
    this.room = room;
    const { width, height, rail, head = 0, foot = 0, line = 16, largePrint = false } = room;
    const span = width - 2 * (rail || Math.max(2, (width - 400) * 0.025));
    const widest = height / (rail ? 6.4 : 7.2);
    this.pitch = Math.min(span / COLUMN_COUNT, widest * 1.24);
    const gap = Math.max(2, (this.pitch - 24) * 0.12);
    this.cardWidth = Math.floor(Math.min(this.pitch - gap, widest));
    this.compact = this.cardWidth < COMPACT_WIDTH;
    this.plain = this.compact || largePrint;
    const [usual, large] = this.compact ? [0.61, 0.8] : [0.29, 0.54];
    this.indexSize = this.cardWidth * (largePrint ? large : usual);
    const aspect = this.compact && height > width * 1.2 ? TALL_ASPECT : ASPECT;
    this.cardHeight = Math.round(this.cardWidth * aspect);
    this.left = (width - this.pitch * (COLUMN_COUNT - 1) - this.cardWidth) / 2;
    this.margin = rail ? 5 : Math.max(4, Math.round(this.cardWidth * 0.1));
    const pileHeight = Math.max(head, this.cardHeight * 0.5, 40);
    this.pileScale = rail ? (rail * 0.45) / this.cardWidth : pileHeight / this.cardHeight;
    this.line = line;
    this.top = Math.round(this.margin + (rail ? 0 : pileHeight + line + this.margin / 2));
    this.floor = height - foot;
  }

  columnX(column: number): number {
    return Math.round(this.left + column * this.pitch);
  }

  /** Where a column's number goes: above it, or on a low screen at its foot. */
  numberBox(column: number): Box {
    const y = (this.room.rail ? this.room.height : this.top - 1) - this.line;
    return { x: this.columnX(column), y, width: this.cardWidth, height: this.line };
  }

  /** The column whose middle is nearest to `x`, as a fraction. */
  columnNear(x: number): number {
    return (x - this.left - this.cardWidth / 2) / this.pitch;
  }

  /** The steps from one card of a column to the next. */
  steps(column: Column): { down: number; up: number } {
    const covered = Math.max(column.cards.length - column.down - 1, 0);
    const ideal = Math.max(this.indexSize * 1.1, this.compact ? this.cardHeight * 0.48 : 0);
    const depth = this.floor - this.top - 3;
    const free = depth - this.cardHeight;
    // A long column gives up the backs' spacing first, then the foot of its front card.
    const spare = (free - covered * ideal) / Math.max(column.down, 1);
    const thinnest = Math.max(3, this.cardWidth * 0.06);
    const down = Math.max(thinnest, Math.min(Math.max(this.cardWidth * 0.12, 7), spare));
    const step = (room: number): number => (room - column.down * down) / Math.max(covered, 1);
    const cropped = Math.min(step(depth - this.cardWidth * (this.compact ? 0.7 : 0.43)), 16);
    return { down, up: Math.min(ideal, Math.max(step(free), cropped)) };
  }

  /** The box of the card at `index` from the back. For an empty column, index 0 is its space. */
  cardBox(column: Column, columnIndex: number, index: number): Box {
    const { down, up } = this.steps(column);
    const offset = Math.min(index, column.down) * down + Math.max(index - column.down, 0) * up;
    const y = Math.round(this.top + offset);
    return { x: this.columnX(columnIndex), y, width: this.cardWidth, height: this.cardHeight };
  }

  private pileBox(x: number, y: number, scale: number): Box {
    const width = this.cardWidth * scale;
    const left = this.room.mirrored ? this.room.width - x - width : x;
    return { x: Math.round(left), y: Math.round(y), width, height: this.cardHeight * scale };
  }

  runBox(run: number): Box {
    const { width, rail } = this.room;
    const pileWidth = this.cardWidth * this.pileScale;
    // The runs fan out as far as their corner allows.
    const spread = (rail ? rail - 12 : width * 0.22) - pileWidth;
    const step = Math.min(spread / (RUNS_TO_WIN - 1), pileWidth * 0.55);
    return this.pileBox((rail ? 6 : this.left) + run * step, this.margin, this.pileScale);
  }

  /** The box of the stock's row that is dealt when `dealsLeft` are left. */
  stockBox(dealsLeft: number): Box {
    const { width, rail } = this.room;
    const pileWidth = this.cardWidth * this.pileScale;
    const step = pileWidth * 0.22;
    const x = width - (rail ? 6 : this.left) - pileWidth - (dealsLeft - 1) * step;
    return this.pileBox(x, this.margin, this.pileScale);
  }

  /** The box around the whole stock. */
  stockArea(): Box {
    const [first, last] = [this.stockBox(STOCK_DEALS), this.stockBox(1)];
    const width = Math.abs(first.x - last.x) + last.width;
    return { ...last, x: Math.min(first.x, last.x), width };
  }

  /** Every card's place, pile by pile, each from the back to the front. */
  piles(position: Position): Map<string, [CardId, Place][]> {
    const place = ({ x, y, width }: Box, faceUp: boolean, strip = this.cardHeight): Place => {
      return { x, y, scale: width / this.cardWidth, faceUp, strip };
    };
    const piles = new Map<string, [CardId, Place][]>();
    const stock: [CardId, Place][] = [];
    for (let row = 1; row <= position.dealsLeft; row++) {
      const where = place(this.stockBox(row), false);
      for (const id of stockRow(row).reverse()) stock.push([id, where]);
    }
    piles.set("stock", stock);
    position.columns.forEach((column, at) => {
      const { up } = this.steps(column);
      const cards = column.cards.map((id, index): [CardId, Place] => {
        const strip = index < column.cards.length - 1 ? up : undefined;
        return [id, place(this.cardBox(column, at, index), index >= column.down, strip)];
      });
      piles.set(`column-${at + 1}`, cards);
    });
    position.runs.forEach((run, at) => {
      const where = place(this.runBox(at), true);
      piles.set(
        `run-${at + 1}`,
        [...run].reverse().map((id) => [id, where]),
      );
    });
    return piles;
  }

  /** A won game's runs curl out from the middle: eight runs, eight legs. */
  legPlace(run: number, joint: number): Place & { turn: number } {
    const { width, height } = this.room;
    const reach = Math.max(Math.min(width, height) * 0.56, Math.max(width, height) * 0.4);
    const radius = reach * (0.14 + joint * 0.07);
    const turn = run / RUNS_TO_WIN + joint * 0.013;
    const scale = (reach / this.cardWidth) * (0.085 + joint * 0.006);
    return {
      x: width / 2 + radius * Math.sin(turn * 2 * Math.PI) - (this.cardWidth * scale) / 2,
      y: height / 2 - radius * Math.cos(turn * 2 * Math.PI) - (this.cardHeight * scale) / 2,
      scale,
      turn: turn + 0.56,
      faceUp: true,
      strip: this.cardHeight,
    };
  }
}

export function contains(box: Box, { x, y }: Point, slack = 0): boolean {
  const within = (value: number, start: number, length: number): boolean =>
    value >= start - slack && value <= start + length + slack;
  return within(x, box.x, box.width) && within(y, box.y, box.height);
}
