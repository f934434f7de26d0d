/** What the review says. */

import { gettext, ngettext } from "../../lib/i18n.ts";
import type { Api } from "../../net/types.ts";
import type { Analysis } from "./analysis.ts";

/** A move as a phrase: "3 cards from column 4 to 7". */
export function describeMove(move: string): string {
  if (move === "D") return gettext("a deal from the stock");
  if (move === "U") return gettext("an undo");
  const [from = "", to = "", count = "1"] = move.split(/[-x]/);
  return ngettext(
    "a card from column %(from)s to %(to)s",
    "%(count)s cards from column %(from)s to %(to)s",
    Number(count),
    { from, to },
  );
}

export function describePlace(at: number, moves: string[], analysis: Analysis | null): string {
  const next = moves[at];
  const place = gettext("%(at)s of %(count)s moves played.", { at, count: moves.length });
  const coming = next ? gettext("Next: %(move)s.", { move: describeMove(next) }) : "";
  return [place, analysis ? describeVerdict(analysis, at) : "", coming].filter(Boolean).join(" ");
}

function describeVerdict({ verdicts, needed }: Analysis, at: number): string {
  const count = needed[at];
  if (count === 0) return gettext("Won.");
  if (count) return ngettext("Winnable in 1 move.", "Winnable in %(count)s moves.", count);
  return verdicts[at] === "lost" ? gettext("Lost.") : gettext("Unknown: no win was found.");
}

/** A headline, and the sentences under it. */
export function describeFinding(analysis: Analysis): [string, string] {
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
      "One more move wins it: %(move)s.",
      "There is a win in %(count)s moves from the last position, starting with %(move)s.",
      left,
      { move: describeMove(best.at(-1) ?? "") },
    );
    return [gettext("It can still be won"), words];
  }
  return verdicts[0] === "lost"
    ? [gettext("This deal can’t be won"), gettext("Every way of playing it was tried.")]
    : [gettext("Unknown"), gettext("No win was found for this deal, nor proof that it has none.")];
}

function describeTurningPoint({
  at,
  played,
  kept,
  verdict,
  cause,
}: Api["TurningPoint"]): [string, string] {
  const values = { number: at + 1, played: describeMove(played), kept: describeMove(kept) };
  const proved = verdict === "lost";
  const headline = proved
    ? gettext("Move %(number)s lost the game", values)
    : gettext("No win is known after move %(number)s", values);
  const sentences = [
    gettext("It was %(played)s. The way to keep the win was %(kept)s.", values),
    cause === "mistake"
      ? gettext("A mistake: the cards in view already pointed to something better.")
      : gettext("Bad luck: judged by the cards in view, it was a reasonable move."),
    proved ? "" : gettext("The search ran out of time, so a win may still exist."),
  ];
  return [headline, sentences.join(" ").trim()];
}
