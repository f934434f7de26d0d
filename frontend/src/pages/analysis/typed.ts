/** The analysis table for a position from anywhere, whose cards are entered as they turn. */

import { byId, setText } from "../../lib/dom.ts";
import { gettext, ngettext } from "../../lib/i18n.ts";
import type { Card, CardId } from "../../model/cards.ts";
import { awaitsAnyFace, type Table } from "../../model/position.ts";
import { tableOfView, type View, viewOf, withoutHiddenFaces } from "../../model/view.ts";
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

function firstUnknown({ position, faces }: Table): { id: CardId; column: number } | undefined {
  return position.columns
    .flatMap(({ cards, down }, at) => cards.slice(down).map((id) => ({ id, column: at + 1 })))
    .find(({ id }) => !faces[id]);
}

/** The position in the address, or its text if no game could look so. */
function linked(): View | string {
  const text = new URLSearchParams(`p=${location.hash.slice(1)}`).get("p") ?? "";
  try {
    const view = parsePosition(text);
    return positionFault(view) ? text : view;
  } catch (error) {
    if (error instanceof PositionError) return text;
    throw error;
  }
}

export function analyseTyped(sandbox: Sandbox, analyst: Analyst, usualSuits: number): void {
  const setup = new Setup();
  const keypad = new Keypad(byId("notes"), enter);
  let current = blankView(usualSuits);
  keypad.element.hidden = true;

  function enter(card: Card): void {
    const table = sandbox.table();
    const unknown = firstUnknown(table);
    if (!unknown) return;
    const faces = table.faces.map((face, id) => (id === unknown.id ? card : face));
    const fault = packFault(viewOf({ ...table, faces }, analyst.suits));
    if (fault) say(fault, []);
    else sandbox.learn(faces);
  }

  function lay(view: View): void {
    analyst.suits = view.suits;
    keypad.setSuits(view.suits);
    setText(byId("rules"), ngettext("%(count)s suit", "%(count)s suits", view.suits));
    sandbox.lay(tableOfView(view));
  }

  async function setUp(start?: View | string): Promise<void> {
    const view = await setup.ask(start);
    if (view) lay(view);
  }

  function arrive(): void {
    const found = linked();
    if (typeof found === "string") void setUp(found || current);
    else lay(found);
  }

  sandbox.terms = {
    tapMoves: true,
    isOpen: () => !awaitsAnyFace(sandbox.table()),
    // A card that an undo hides again is asked for again, so that a wrong one can be put right.
    undone: () => sandbox.learn(withoutHiddenFaces(sandbox.table()).faces),
  };
  sandbox.onChange = () => {
    const unknown = firstUnknown(sandbox.table());
    keypad.element.hidden = !unknown;
    if (unknown) say(gettext("Which card shows in column %(column)s?", unknown), []);
    else current = viewOf(sandbox.table(), analyst.suits);
    history.replaceState(null, "", linkTo(current));
    void analyst.update(true);
  };
  byId("set-up").addEventListener("click", () => {
    void setUp(positionFault(current) ? undefined : current);
  });
  addEventListener("hashchange", arrive);
  arrive();
}
