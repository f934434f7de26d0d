/** The analysis table for a position from anywhere, whose cards are entered as they turn. */

import { byId, create, setText } from "../../lib/dom.ts";
import { gettext, ngettext } from "../../lib/i18n.ts";
import { type Card, type CardId, cardLabel, type Faces } from "../../model/cards.ts";
import { parseLine, writeLine } from "../../model/moves.ts";
import { awaitsAnyFace, type Position, type Table } from "../../model/position.ts";
import { after } from "../../model/rules.ts";
import { tableOfView, type View, viewOf } from "../../model/view.ts";
import { readStored, writeStored } from "../../net/storage.ts";
import { say } from "../../table/messages.ts";
import type { Sandbox } from "../../table/sandbox.ts";
import type { Analyst } from "./analyst.ts";
import { Keypad } from "./keypad.ts";
import {
  PositionError,
  packFault,
  parsePosition,
  positionFault,
  writePosition,
} from "./position-text.ts";
import { blankView, Setup } from "./setup.ts";

export function linkTo(view: View): string {
  return `/analysis#${writePosition(view).replaceAll(" ", "_")}`;
}

interface Place {
  id: CardId;
  column: number;
}

function faceUp({ columns }: Position): Place[] {
  return columns.flatMap(({ cards, down }, at) =>
    cards.slice(down).map((id) => ({ id, column: at + 1 })),
  );
}

function firstUnknown({ position, faces }: Table): Place | undefined {
  return faceUp(position).find(({ id }) => !faces[id]);
}

/** Kept with the page's entry in the history, so that a reload loses no card that was entered. */
interface Progress {
  start: View;
  moves: string;
  faces: Faces;
}

/** The dialog's text, and the address that it was opened at. */
interface Draft {
  hash: string;
  text: string;
}

// Not in the history, which Safari won't let a page rewrite as fast as people type.
const DRAFT = "spider.setup";

/** Text that is no position is given back. */
function read(text: string): View | string {
  try {
    return parsePosition(text);
  } catch (error) {
    if (error instanceof PositionError) return text;
    throw error;
  }
}

/** The position in the address, or its text if no game could look so. */
function linked(): View | string {
  const text = new URLSearchParams(`p=${location.hash.slice(1)}`).get("p") ?? "";
  const view = read(text);
  return typeof view === "string" || positionFault(view) ? text : view;
}

export function analyseTyped(sandbox: Sandbox, analyst: Analyst, usualSuits: number): void {
  const setup = new Setup((text) =>
    writeStored(DRAFT, { hash: location.hash, text } satisfies Draft),
  );
  const entered = create("div", "entered", byId("notes"));
  const keypad = new Keypad(byId("notes"), enter);
  let current = blankView(usualSuits);
  let start = current;
  keypad.element.hidden = entered.hidden = true;

  const withFace = (id: CardId, card: Card | null): Faces =>
    sandbox.table().faces.map((face, at) => (at === id ? card : face));

  function enter(card: Card): void {
    const table = sandbox.table();
    const unknown = firstUnknown(table);
    if (!unknown) return;
    const faces = withFace(unknown.id, card);
    const fault = packFault(viewOf({ ...table, faces }, analyst.suits));
    if (fault) say(fault, []);
    else sandbox.learn(faces);
  }

  /** The cards that the last move brought to light, from the left. */
  function newCards(): CardId[] {
    const { position, faces } = sandbox.table();
    const before = after({ ...tableOfView(start), faces }, sandbox.line.slice(0, -1));
    const known = new Set(faceUp(before.position).map(({ id }) => id));
    return faceUp(position).flatMap(({ id }) => (known.has(id) ? [] : id));
  }

  /** A row of a deal's cards so far. A tap on one asks for it again. */
  function showEntered(): void {
    const [ids, { faces }] = [newCards(), sandbox.table()];
    entered.hidden = keypad.element.hidden || ids.length < 2;
    entered.replaceChildren();
    for (const id of ids) {
      const [card, button] = [faces[id], create("button", "", entered)];
      button.textContent = card ? cardLabel(card) : "?";
      button.disabled = !card;
      if (card)
        button.setAttribute(
          "aria-label",
          gettext("Change the %(card)s", { card: cardLabel(card) }),
        );
      button.onclick = () => sandbox.learn(withFace(id, null));
    }
  }

  function lay(view: View, moves = "", faces = tableOfView(view).faces): void {
    start = view;
    analyst.suits = view.suits;
    keypad.setSuits(view.suits);
    setText(byId("rules"), ngettext("%(count)s suit", "%(count)s suits", view.suits));
    sandbox.lay({ ...tableOfView(view), faces }, parseLine(moves));
  }

  async function setUp(from?: View | string): Promise<void> {
    const view = await setup.ask(from);
    if (view) lay(view);
    // With no table, the draft is all that there is.
    if (!positionFault(current)) writeStored(DRAFT, null);
  }

  function arrive(): void {
    const table: Progress | null = history.state;
    const draft = readStored<Draft>(DRAFT);
    const found = linked();
    if (typeof found !== "string") current = found;
    if (table) lay(table.start, table.moves, table.faces);
    else if (typeof found !== "string") lay(found);
    if (draft?.hash === location.hash) void setUp(read(draft.text));
    else if (!table && typeof found === "string") void setUp(found || current);
  }

  sandbox.terms = {
    tapMoves: true,
    isOpen: () => !awaitsAnyFace(sandbox.table()),
    // The cards that were entered go first, one at a time, so that a wrong one can be put right.
    undoOther() {
      const last = newCards()
        .filter((id) => sandbox.table().faces[id])
        .at(-1);
      if (last !== undefined) sandbox.learn(withFace(last, null));
      return last !== undefined;
    },
  };
  sandbox.onChange = () => {
    const table = sandbox.table();
    const unknown = firstUnknown(table);
    keypad.element.hidden = !unknown;
    showEntered();
    if (unknown)
      say(gettext("Which card shows in column %(column)s?", { column: unknown.column }), []);
    else current = viewOf(table, analyst.suits);
    const progress: Progress = { start, moves: writeLine(sandbox.line), faces: table.faces };
    history.replaceState(progress, "", linkTo(current));
    void analyst.update(true);
  };
  byId("set-up").addEventListener("click", () => {
    void setUp(positionFault(current) ? undefined : current);
  });
  addEventListener("hashchange", arrive);
  arrive();
}
