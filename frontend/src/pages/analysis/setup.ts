import { ask } from "../../lib/dialogs.ts";
import { byId, create, setText } from "../../lib/dom.ts";
import { cardLabel, isRed, parseCard, SUITS, writeCard } from "../../model/cards.ts";
import { COLUMN_COUNT, COLUMNS, opening, STOCK_DEALS } from "../../model/position.ts";
import { tableOfView, type View } from "../../model/view.ts";
import { describeColumn } from "../../table/words.ts";
import { Keypad } from "./keypad.ts";
import {
  MOST_FACE_DOWN,
  PositionError,
  parsePosition,
  positionFault,
  writePosition,
} from "./position-text.ts";

type Column = View["columns"][number];

export function blankView(suits: number): View {
  const columns = opening().columns.map(({ down }) => ({ down, up: [] }));
  return { suits, deals_left: STOCK_DEALS, columns };
}

/** The dialog in which a position is tapped in or typed. */
export class Setup {
  private readonly form = byId<HTMLFormElement>("setup-form");
  private readonly text = byId<HTMLTextAreaElement>("position-text");
  private readonly buttons = COLUMNS.map(() => create("button", "", byId("setup-columns")));
  private readonly keypad = new Keypad(byId("setup-keypad"), (card) =>
    this.edit(({ up }) => ({ up: [...up, writeCard(card)] })),
  );
  private view = blankView(1);
  private chosen = 0;
  /** Why the typed text can't be read, while it can't. */
  private unread: string | null = null;
  /** Hears the text of each change. */
  private readonly keep: (draft: string) => void;

  constructor(keep: (draft: string) => void) {
    this.keep = keep;
    const actions = {
      "fewer-down": () => this.edit(({ down }) => ({ down: Math.max(down - 1, 0) })),
      "more-down": () => this.edit(({ down }) => ({ down: Math.min(down + 1, MOST_FACE_DOWN) })),
      "rub-out": () => this.edit(({ up }) => ({ up: up.slice(0, -1) })),
      "next-column": () => this.choose((this.chosen + 1) % COLUMN_COUNT),
    };
    for (const [id, act] of Object.entries(actions)) byId(id).addEventListener("click", act);
    this.buttons.forEach((button, at) => {
      Object.assign(button, { type: "button", onclick: () => this.choose(at) });
    });
    this.form.addEventListener("input", ({ target }) => {
      if (target === this.text) this.read(this.text.value);
      else this.readTerms();
      this.keep(this.text.value);
    });
    this.form.addEventListener("keydown", ({ key, target }) => {
      if (target instanceof Element && target.matches("textarea, select, [type=number]")) return;
      if (key === "/") actions["next-column"]();
      if (key === "Backspace") actions["rub-out"]();
    });
    byId("analyse").addEventListener(
      "click",
      (event) => this.showFault() && event.preventDefault(),
    );
  }

  /** Resolves to a possible position, or to null if it is closed. What was entered stays. */
  async ask(start?: View | string): Promise<View | null> {
    const closed = ask("setup");
    if (typeof start === "string") {
      this.text.value = start;
      this.read(start);
      this.form.querySelector("details")?.setAttribute("open", "");
      this.showFault();
    } else if (start) this.show(start);
    return (await closed) === "go" ? this.view : null;
  }

  private showFault(): boolean {
    const fault = this.unread ?? positionFault(this.view);
    setText(byId("setup-fault"), fault ?? "");
    byId("setup-fault").hidden = !fault;
    byId("setup-fault").scrollIntoView({ block: "nearest" });
    return !!fault;
  }

  private field(name: string): HTMLInputElement {
    return this.form.elements.namedItem(name) as HTMLInputElement;
  }

  private choose(at: number): void {
    this.chosen = at;
    this.draw();
  }

  private edit(change: (column: Column) => Partial<Column>): void {
    const columns = this.view.columns.map((column, at) =>
      at === this.chosen ? { ...column, ...change(column) } : column,
    );
    this.show({ ...this.view, columns });
    this.keep(this.text.value);
  }

  private read(text: string): void {
    try {
      this.view = parsePosition(text);
      this.unread = null;
    } catch (error) {
      if (!(error instanceof PositionError)) throw error;
      this.unread = error.message;
    }
    this.draw();
  }

  private readTerms(): void {
    const count = (name: string): number =>
      Math.min(Math.max(Math.trunc(Number(this.field(name).value)), 0), 8);
    const run_suits = SUITS.flatMap((suit) => Array<string>(count(suit)).fill(suit));
    const relaxed = this.field("relaxed").checked;
    this.show({
      ...this.view,
      suits: count("suits"),
      deals_left: count("deals"),
      run_suits,
      relaxed,
    });
  }

  private show(view: View): void {
    this.view = view;
    this.unread = null;
    this.text.value = writePosition(view);
    this.draw();
  }

  private draw(): void {
    const { suits, deals_left, run_suits = [], relaxed = false, columns } = this.view;
    this.field("suits").value = String(suits);
    this.field("deals").value = String(deals_left);
    this.field("relaxed").checked = relaxed;
    for (const suit of SUITS) {
      const count = run_suits.filter((each) => each === suit).length;
      if (Number(this.field(suit).value) !== count) this.field(suit).value = String(count);
    }
    this.keypad.setSuits(suits);
    byId("setup-fault").hidden = true;
    const table = tableOfView(this.view);
    this.buttons.forEach((button, at) => {
      const { down = 0, up = [] } = columns[at] ?? {};
      button.ariaPressed = String(at === this.chosen);
      button.replaceChildren();
      create("span", "visually-hidden", button).textContent = describeColumn(table, at);
      const picture = create("span", "picture", button);
      picture.ariaHidden = "true";
      picture.textContent = String(at + 1);
      if (down) create("i", "", picture).textContent = `×${down}`;
      for (const card of up.map(parseCard))
        create("b", isRed(card.suit) ? "red" : "", picture).textContent = cardLabel(card);
    });
  }
}
