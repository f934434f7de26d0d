import { gettext } from "../lib/i18n.ts";
import type { Shift } from "../model/moves.ts";
import { emptyColumns, type Table } from "../model/position.ts";
import { legalShifts } from "../model/rules.ts";
import { announce } from "./messages.ts";
import { describeGrip } from "./words.ts";

/** Announces the legal moves, and returns those to light. An empty column takes all, so isn't lit. */
export function showLegalMoves(table: Table): Shift[] {
  const gaps = emptyColumns(table.position);
  const shifts = legalShifts(table).filter(({ target }) => !gaps.includes(target));
  const sentences = shifts.map((shift) =>
    gettext("The %(cards)s can go from column %(source)s to column %(target)s.", {
      cards: describeGrip(table, shift),
      source: shift.source + 1,
      target: shift.target + 1,
    }),
  );
  if (shifts.length > 0) announce(sentences.join(" "));
  return shifts;
}

export function describeLegalMoves(table: Table, lit: readonly Shift[]): string {
  if (emptyColumns(table.position).length > 0)
    return gettext("Any card or run can go to an empty column.");
  return lit.length > 0 ? gettext("The lit cards can move.") : gettext("No card can move.");
}
