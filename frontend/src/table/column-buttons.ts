import { cover, create } from "../lib/dom.ts";
import { gettext } from "../lib/i18n.ts";
import { COLUMNS } from "../model/position.ts";
import type { Board } from "./board.ts";
import type { Controls } from "./controls.ts";
import { describeColumn, describeStock } from "./words.ts";

/** The table as a screen reader and the Tab key find it: a button a column, and one for the stock. */
export class ColumnButtons {
  private readonly board: Board;
  private readonly controls: Controls;
  private readonly layer: HTMLElement;
  private readonly columns: HTMLButtonElement[];
  private readonly stock: HTMLButtonElement;

  constructor(board: Board, controls: Controls) {
    this.board = board;
    this.controls = controls;
    const layer = create("div", "outline", board.element);
    this.columns = COLUMNS.map((at) => {
      const button = create("button", "lane", layer);
      button.dataset.column = String(at);
      button.addEventListener("click", () => {
        controls.whenKnown([at], () => controls.hand.chooseColumn(at));
      });
      button.addEventListener("keydown", ({ key }) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
        if (step) this.columns.at((at + step) % COLUMNS.length)?.focus();
      });
      return button;
    });
    this.stock = create("button", "stock", layer);
    this.stock.addEventListener("click", (event) => controls.deal(event));
    layer.hidden = true;
    this.layer = layer;
  }

  place(): void {
    const { layout } = this.board;
    this.columns.forEach((button, at) => {
      const height = layout.room.height - layout.top - 2;
      cover(button, { x: layout.columnX(at), y: layout.top, width: layout.cardWidth, height });
    });
    cover(this.stock, layout.stockArea());
  }

  describe(): void {
    const table = this.controls.table();
    const { hand } = this.controls;
    const destinations = hand.destinations();
    const notes = {
      "same-suit": gettext("Takes them, in suit"),
      "other-suit": gettext("Takes them"),
      empty: gettext("Takes them"),
    };
    this.columns.forEach((button, at) => {
      const fit = destinations.find(({ shift }) => shift.target === at)?.fit;
      const label = describeColumn(table, at) + (fit ? `. ${notes[fit]}` : "");
      if (button.ariaLabel !== label) button.ariaLabel = label;
      button.ariaPressed = String(hand.held?.source === at);
    });
    this.stock.ariaLabel = describeStock(table.position.dealsLeft);
    this.layer.hidden = false;
  }
}
