/** Sets a game's costliest positions again, one by one. */

import { byId, setText } from "../../lib/dom.ts";
import { gettext, percent } from "../../lib/i18n.ts";
import { parseLine, writeLine } from "../../model/moves.ts";
import { faceDownCount, isWon, type Table } from "../../model/position.ts";
import { type Offer, say } from "../../table/messages.ts";
import type { Sandbox } from "../../table/sandbox.ts";
import type { Decision } from "../review/analysis.ts";
import type { Analyst } from "./analyst.ts";

function hasEnded({ position: start }: Table, { position: now }: Table): boolean {
  return isWon(now) || faceDownCount(now) < faceDownCount(start) || now.dealsLeft < start.dealsLeft;
}

export function setMistakes(
  sandbox: Sandbox,
  analyst: Analyst,
  tables: readonly Table[],
  mistakes: readonly Decision[],
  done = 0,
): void {
  const mistake = mistakes[done];
  const start = mistake && tables[mistake.at];
  const review = { label: gettext("Back to the review"), act: () => location.assign("review") };
  if (!mistake || !start) {
    say(gettext("No mistake was found."), [review]);
    return;
  }
  const set = (count: number) => () => setMistakes(sandbox, analyst, tables, mistakes, count);
  const next = { label: gettext("Next mistake"), act: set(done + 1) };
  const onward = done + 1 < mistakes.length ? next : review;
  const again = { label: gettext("Try again"), act: set(done) };
  const answer: Offer = {
    label: gettext("Show the answer"),
    async act() {
      sandbox.goTo([]);
      if (await sandbox.playOut(parseLine(mistake.better)))
        say(mistake.words ?? "", [onward, again]);
    },
  };

  async function weigh(start: Table): Promise<void> {
    say(gettext("Thinking…"), []);
    const advice = await analyst.ask(writeLine(sandbox.line), start);
    if (!advice?.about) return;
    const { chance, drawback } = advice.about;
    const chances = { chance: percent(chance), best: percent(advice.chance) };
    setText(byId("chance"), chances.chance);
    sandbox.sound(drawback ? "refuse" : "win");
    const short = gettext("That gives %(chance)s, and there is a way to %(best)s.", chances);
    if (drawback) say(`${short} ${drawback}`, [again, answer]);
    else say(gettext("Solved: that keeps the chance at %(chance)s.", chances), [onward]);
  }

  const isOpen = (): boolean => !hasEnded(start, sandbox.table());
  sandbox.terms = { isOpen, moved: () => void (isOpen() || weigh(start)) };
  sandbox.onChange = () => {};
  sandbox.lay(start);
  const place = { number: done + 1, count: mistakes.length };
  setText(byId("rules"), gettext("Mistake %(number)s of %(count)s", place));
  setText(byId("chance"), percent(mistake.chance));
  say(gettext("Find a better way than yours to the next new card."), [answer]);
}
