/** What the review says. */

import { gettext, ngettext } from "../../lib/i18n.ts";
import { type Card, cardLabel } from "../../model/cards.ts";
import { DEAL, type Forward, type Move, parseMove, UNDO } from "../../model/moves.ts";
import { columnAt, faceAt, type Table } from "../../model/position.ts";
import { after } from "../../model/rules.ts";
import type { Api } from "../../net/types.ts";
import { chanceText } from "../../table/chance.ts";
import { type Analysis, type Findings, isComplete } from "./analysis.ts";

/** A move by its cards, such as "9♥ on 10♥". */
function labelMove({ position, faces }: Table, move: Move): string {
  if (move === DEAL) return gettext("Deal");
  if (move === UNDO) return gettext("Undo");
  const card = cardLabel(faceAt(columnAt(position, move.source), faces, move.count) as Card);
  const onto = faceAt(columnAt(position, move.target), faces, 1);
  return onto
    ? gettext("%(card)s on %(onto)s", { card, onto: cardLabel(onto) })
    : gettext("%(card)s to column %(column)s", { card, column: move.target + 1 });
}

export function labelLine(start: Table, line: readonly Forward[]): string[] {
  let table = start;
  return line.map((move) => {
    const label = labelMove(table, move);
    table = after(table, [move]);
    return label;
  });
}

function labelAt(tables: readonly Table[], at: number, move: string): string {
  return labelMove(tables[at] as Table, parseMove(move));
}

/** With its columns, since twin cards may lie in several. */
export function labelFully(tables: readonly Table[], at: number, written: string): string {
  const [move, label] = [parseMove(written), labelAt(tables, at, written)];
  if (typeof move === "string") return label;
  const columns = { source: move.source + 1, target: move.target + 1 };
  const { position, faces } = tables[at] as Table;
  const card = cardLabel(faceAt(columnAt(position, move.source), faces, move.count) as Card);
  const intoGap = columnAt(position, move.target).cards.length === 0;
  const values = { label: intoGap ? card : label, ...columns };
  return gettext("%(label)s (column %(source)s to %(target)s)", values);
}

export function describePlace(
  at: number,
  moves: readonly string[],
  tables: readonly Table[],
  found: Findings,
): string {
  const [next, chance] = [moves[at], found.chances?.[at]];
  return [
    gettext("%(at)s of %(last)s moves played.", { at, last: moves.length }),
    isComplete(found) && describeVerdict(found, at),
    chance !== undefined &&
      gettext("Chance as seen: %(chance)s.", { chance: chanceText(chance, tables[at] as Table) }),
    next && gettext("Next: %(move)s.", { move: labelAt(tables, at, next) }),
  ]
    .filter(Boolean)
    .join(" ");
}

function describeVerdict({ verdicts, needed }: Analysis, at: number): string {
  const count = needed[at];
  if (count === 0) return gettext("Won.");
  if (count) return ngettext("Winnable in 1 move.", "Winnable in %(count)s moves.", count);
  return verdicts[at] === "lost" ? gettext("Lost.") : gettext("Unknown: no win was found.");
}

/** A headline, and the sentences under it. */
export function describeFinding(analysis: Analysis, tables: readonly Table[]): [string, string] {
  const { needed, best, verdicts, turning_point: turningPoint } = analysis;
  if (turningPoint) return describeTurningPoint(turningPoint);
  const left = needed.at(-1);
  if (left === 0) {
    const words = gettext("It took %(moves)s moves. The shortest win found takes %(best)s.", {
      moves: needed.length - 1,
      best: needed[0] ?? 0,
    });
    return [gettext("Won"), words];
  }
  if (left) {
    const words = ngettext(
      "There is a win in %(count)s move from the last position: %(move)s.",
      "There is a win in %(count)s moves from the last position, starting with %(move)s.",
      left,
      { move: labelFully(tables, best.length - 1, best.at(-1) ?? DEAL) },
    );
    return [gettext("It can still be won"), words];
  }
  return verdicts[0] === "lost"
    ? [gettext("This deal can’t be won"), gettext("Every way of playing it was tried.")]
    : [gettext("Unknown"), gettext("No win was found for this deal, nor proof that it has none.")];
}

function describeTurningPoint({ at, verdict, cause }: Api["TurningPoint"]): [string, string] {
  const values = { number: at + 1 };
  const proved = verdict === "lost";
  const headline = proved
    ? gettext("Move %(number)s lost the game", values)
    : gettext("No win is known after move %(number)s", values);
  const sentences = [
    cause === "mistake"
      ? gettext("A mistake: the cards in view already pointed to something better.")
      : gettext("Bad luck: judged by the cards in view, it was a reasonable move."),
    proved ? "" : gettext("The search ran out of time, so a win may still exist."),
  ];
  return [headline, sentences.join(" ").trim()];
}
