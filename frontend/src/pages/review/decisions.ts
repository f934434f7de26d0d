/** The review's lists of decisions, and the sums of skill and luck. */

import { byId, create, setText } from "../../lib/dom.ts";
import { gettext, ngettext, signed } from "../../lib/i18n.ts";
import { parseLine } from "../../model/moves.ts";
import type { Table } from "../../model/position.ts";
import { chanceText } from "../../table/chance.ts";
import { listSteps } from "../../table/plan-steps.ts";
import type { Decision } from "./analysis.ts";
import { labelLine } from "./words.ts";

const COSTLIEST = 3;

const points = (share: number): number => Math.round(100 * share);

/** The server puts the costliest first. */
export function costliest(decisions: readonly Decision[]): Decision[] {
  return decisions.filter(({ verdict }) => verdict === "mistake").slice(0, COSTLIEST);
}

/** The costliest that have a short answer. */
export function exercises(decisions: readonly Decision[]): Decision[] {
  return decisions.filter(({ exercise }) => exercise).slice(0, COSTLIEST);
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

function playedMoves(item: HTMLElement, { played }: Decision, table: Table): void {
  const list = create("ol", "moves", item);
  for (const label of labelLine(table, parseLine(played)))
    create("li", "", list).textContent = label;
}

function betterLine(item: HTMLElement, { at, steps }: Decision): void {
  if (!steps) return;
  create("h3", "", item).textContent = gettext("Better");
  item.append(listSteps(steps));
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
  const worst = costliest(decisions);
  for (const decision of worst) {
    const [item, table] = [create("li", "", byId("costliest")), tables[decision.at] as Table];
    heading(item, decision, goTo);
    const fold = create("details", "", item);
    fold.open = decision === worst[0] && !!decision.exercise;
    const summary = create("summary", "", fold);
    create("b", "", summary).textContent = gettext("From %(before)s to %(after)s.", {
      before: chanceText(decision.chance, table),
      after: chanceText(decision.chance - decision.cost, table),
    });
    summary.append(` ${decision.drawback}`);
    create("h3", "", fold).textContent = gettext("As played");
    playedMoves(fold, decision, table);
    betterLine(fold, decision);
  }
  for (const decision of [...decisions].sort((one, other) => one.at - other.at)) {
    const [item, table] = [create("li", "", byId("decisions")), tables[decision.at] as Table];
    heading(item, decision, goTo);
    playedMoves(item, decision, table);
    create("p", "muted", item).textContent = gettext(
      "Chance %(chance)s. Choice %(skill)s, cards %(luck)s.",
      {
        chance: chanceText(decision.chance, table),
        skill: signed(-points(decision.cost)),
        luck: signed(points(decision.luck)),
      },
    );
    betterLine(item, decision);
  }
  showSums(decisions);
  byId("learn").hidden = exercises(decisions).length === 0;
  byId("no-mistakes").hidden = worst.length > 0;
  byId("costliest-panel").hidden = byId("decisions-panel").hidden = false;
}
