/** The practice screen: one mistake, set again. */

import { byId, setText } from "../../lib/dom.ts";
import { gettext, ngettext } from "../../lib/i18n.ts";
import { type Forward, parseLine, writeLine } from "../../model/moves.ts";
import { faceDownCount, isWon, type Table } from "../../model/position.ts";
import { after } from "../../model/rules.ts";
import { viewOf } from "../../model/view.ts";
import { chanceText } from "../../table/chance.ts";
import { announce, type Offer, say } from "../../table/messages.ts";
import { listStepsInNote } from "../../table/plan-steps.ts";
import type { Sandbox, Terms } from "../../table/sandbox.ts";
import type { Decision } from "../review/analysis.ts";
import type { Analyst } from "./analyst.ts";

export interface Exercise {
  mistake: Decision;
  start: Table;
  /** Its place among the others. */
  subtitle: string;
  onward: Offer;
  /** Hears how the first try went. */
  report?(solved: boolean): void;
}

/** Kept with the page's entry in the history, so that it outlasts a reload. */
interface Progress {
  at: number;
  line: string;
  tried: boolean;
}

function hasEnded({ position: start }: Table, { position: now }: Table): boolean {
  return isWon(now) || faceDownCount(now) < faceDownCount(start) || now.dealsLeft < start.dealsLeft;
}

export class Practice implements Terms {
  private readonly sandbox: Sandbox;
  private readonly analyst: Analyst;
  private readonly exercise: Exercise;
  private readonly again: Offer;
  private tried = false;

  constructor(sandbox: Sandbox, analyst: Analyst, exercise: Exercise) {
    this.sandbox = sandbox;
    this.analyst = analyst;
    this.exercise = exercise;
    this.again = { label: gettext("Try again"), act: () => sandbox.goTo([]) };
    const { mistake, start, subtitle } = exercise;
    const kept: Progress | null = history.state?.at === mistake.at ? history.state : null;
    const task = ngettext(
      "Find a better way than yours to the next new card. It can be done in %(count)s move.",
      "Find a better way than yours to the next new card. It can be done in %(count)s moves.",
      parseLine(mistake.better).length,
    );
    this.tried = !!kept?.tried;
    setText(byId("kind"), gettext("Practice"));
    setText(byId("rules"), subtitle);
    setText(byId("task"), task);
    announce(task);
    for (const id of ["task", "answer", "next"]) byId(id).hidden = false;
    for (const id of ["share", "coach"]) byId(id).hidden = true;
    byId("answer").onclick = () => void this.showAnswer();
    byId("next").onclick = exercise.onward.act;
    sandbox.terms = this;
    sandbox.onChange = () => this.changed();
    sandbox.lay(start, parseLine(kept?.line ?? ""));
    this.moved();
  }

  isOpen(): boolean {
    return !hasEnded(this.exercise.start, this.sandbox.table());
  }

  moved(): void {
    if (!this.isOpen()) void this.judge();
  }

  private changed(): void {
    const { mistake, start } = this.exercise;
    const progress = { at: mistake.at, line: writeLine(this.sandbox.line), tried: this.tried };
    history.replaceState(progress satisfies Progress, "");
    setText(byId("chance"), chanceText(mistake.chance, start));
    setText(byId("next"), this.tried ? gettext("Next") : gettext("Skip"));
  }

  private endTry(solved: boolean): void {
    if (!this.tried) this.exercise.report?.(solved);
    this.tried = true;
    this.changed();
  }

  private async showAnswer(): Promise<void> {
    const { mistake, onward } = this.exercise;
    this.endTry(false);
    this.sandbox.goTo([]);
    if (!(await this.sandbox.playOut(parseLine(mistake.better)))) return;
    say(gettext("That is the answer."), [onward, this.again], listStepsInNote(mistake.steps ?? []));
  }

  /** The review's own answer is right, whatever a later coach would make of it. */
  private isTheAnswer(line: readonly Forward[]): boolean {
    const { mistake, start } = this.exercise;
    const [ours, theirs] = [line, parseLine(mistake.better)].map((moves) => {
      const { columns } = viewOf(after(start, moves), this.analyst.suits);
      return String(columns.map(({ down, up }) => `${down}:${up}`).sort());
    });
    return ours === theirs;
  }

  private async judge(): Promise<void> {
    const { start, onward } = this.exercise;
    const { line } = this.sandbox;
    let fault = "";
    if (!this.isTheAnswer(line)) {
      say(gettext("Thinking…"), []);
      const advice = await this.analyst.ask(writeLine(line), start);
      if (!advice?.about) return;
      const [chance, best] = [
        chanceText(advice.about.chance, start),
        chanceText(advice.chance, start),
      ];
      const gap = gettext("That gives %(chance)s, and there is a way to %(best)s.", {
        chance,
        best,
      });
      if (advice.about.drawback) fault = `${gap} ${advice.about.drawback}`;
    }
    this.endTry(!fault);
    this.sandbox.sound(fault ? "refuse" : "win");
    const answer = { label: gettext("Show the answer"), act: () => void this.showAnswer() };
    if (fault) say(fault, [this.again, answer]);
    else say(gettext("Solved."), [onward]);
  }
}
