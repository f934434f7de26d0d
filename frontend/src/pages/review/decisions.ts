/** The review's lists of decisions, and the sums of skill and luck. */

import { byId, create, setText } from "../../lib/dom.ts";
import { gettext, ngettext, percent, signed } from "../../lib/i18n.ts";
import { parseLine } from "../../model/moves.ts";
import type { Table } from "../../model/position.ts";
import type { Decision } from "./analysis.ts";
import { labelLine } from "./words.ts";

const COSTLIEST = 3;

const points = (share: number): number => Math.round(100 * share);

/** The server puts the costliest first. */
export function costliest(decisions: readonly Decision[]): Decision[] {
  return decisions.filter(({ verdict }) => verdict === "mistake").slice(0, COSTLIEST);
}

function heading(
  item: HTMLElement,
  { at, to, verdict }: Decision,
  goTo: (at: number) => void,
): void {
  const row = create("div", "row spread", item);
  const button = create("button", "quiet small", row);
  button.textContent =
    to === at + 1
      ? gettext("Move %(number)s", { number: to })
      : gettext("Moves %(first)s to %(last)s", { first: at + 1, last: to });
  button.addEventListener("click", () => goTo(at));
  const label = {
    hard_to_find: gettext("Best, and hard to find"),
    doubtful: gettext("Doubtful"),
    mistake: gettext("Mistake"),
    sound: "",
  }[verdict];
  if (label) create("span", `badge ${verdict}`, row).textContent = label;
}

function betterLine(item: HTMLElement, { at, words }: Decision): void {
  if (!words) return;
  create("p", "", item).textContent = gettext("Better: %(plan)s", { plan: words });
  const link = create("a", "", item);
  link.textContent = gettext("Watch the better line");
  link.href = `analysis#better${at}`;
}

function showSums(decisions: readonly Decision[]): void {
  const sum = (shares: number[]): number => points(shares.reduce((one, other) => one + other, 0));
  // Costs as small as noise count as luck.
  const lost = sum(decisions.map(({ verdict, cost }) => (verdict === "sound" ? 0 : cost)));
  const luck = sum(decisions.map(({ luck, cost }) => luck - cost)) + lost;
  const found = decisions.filter(({ verdict }) => verdict === "hard_to_find").length;
  const sentences = [
    ngettext(
      "The choices cost %(count)s point of chance.",
      "The choices cost %(count)s points of chance.",
      lost,
    ),
    luck < 0
      ? ngettext("Bad luck cost %(count)s point.", "Bad luck cost %(count)s points.", -luck)
      : ngettext("Good luck gave %(count)s point.", "Good luck gave %(count)s points.", luck),
    found > 0 &&
      ngettext(
        "%(count)s choice was the best and hard to find.",
        "%(count)s choices were the best and hard to find.",
        found,
      ),
  ];
  setText(byId("skill-and-luck"), sentences.filter(Boolean).join(" "));
}

export function showDecisions(
  decisions: readonly Decision[],
  tables: readonly Table[],
  goTo: (at: number) => void,
): void {
  const played = (decision: Decision): string =>
    labelLine(tables[decision.at] as Table, parseLine(decision.played));
  const worst = costliest(decisions);
  for (const decision of worst) {
    const item = create("li", "", byId("costliest"));
    heading(item, decision, goTo);
    const fall = gettext("Played: %(moves)s. That took the chance from %(before)s to %(after)s.", {
      moves: played(decision),
      before: percent(decision.chance),
      after: percent(decision.chance - decision.cost),
    });
    create("p", "", item).textContent = `${fall} ${decision.drawback}`;
    betterLine(item, decision);
  }
  for (const decision of [...decisions].sort((one, other) => one.at - other.at)) {
    const item = create("li", "", byId("decisions"));
    heading(item, decision, goTo);
    create("p", "", item).textContent = played(decision);
    create("p", "muted", item).textContent = gettext(
      "Chance %(chance)s. Choice %(skill)s, cards %(luck)s.",
      {
        chance: percent(decision.chance),
        skill: signed(-points(decision.cost)),
        luck: signed(points(decision.luck)),
      },
    );
    betterLine(item, decision);
  }
  showSums(decisions);
  byId("learn").hidden = worst.length === 0;
  byId("no-mistakes").hidden = worst.length > 0;
  byId("costliest-panel").hidden = byId("decisions-panel").hidden = false;
}
