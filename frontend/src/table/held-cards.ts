import { byId, setText } from "../lib/dom.ts";
import { gettext, ngettext } from "../lib/i18n.ts";
import { liftable } from "../model/choices.ts";
import type { Table } from "../model/position.ts";
import type { Hand } from "./hand.ts";
import { announce } from "./messages.ts";
import { describeGrip } from "./words.ts";

/** Announces the held cards. Where they were not chosen one by one, offers to change how many. */
export function showHeldCards(table: Table, hand: Hand): void {
  const { held } = hand;
  byId("holding").hidden = !held?.adjustable || liftable(table, held.source) < 2;
  if (!held) return;
  setText(byId("held-count"), ngettext("%(count)s card", "%(count)s cards", held.count));
  const columns = hand.destinations().map(({ shift, fit }) => {
    const column = shift.target + 1;
    if (fit === "same-suit") return gettext("%(column)s in suit", { column });
    return fit === "empty" ? gettext("%(column)s empty", { column }) : column;
  });
  const values = { cards: describeGrip(table, held), columns: columns.join(", ") };
  announce(
    columns.length > 0
      ? gettext("Holding %(cards)s. Goes to column %(columns)s.", values)
      : gettext("Holding %(cards)s. No column takes it.", values),
  );
}
