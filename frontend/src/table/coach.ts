import { gettext, ngettext } from "../lib/i18n.ts";
import { sleep } from "../lib/time.ts";
import { DEAL, type Forward, parseLine, writeLine } from "../model/moves.ts";
import type { Table } from "../model/position.ts";
import { after } from "../model/rules.ts";
import { withoutHiddenFaces } from "../model/view.ts";
import type { Api } from "../net/types.ts";
import { chanceText } from "./chance.ts";
import { announce, type Offer, say, sayPrompt } from "./messages.ts";
import { listStepsInNote, markStep, type Step, stepEnds } from "./plan-steps.ts";
import type { Tabletop } from "./tabletop.ts";
import { describeAdvice, describeColumn } from "./words.ts";

export type Advice = Api["Advice"];
/** Asks about the table as it is. Null if there is no answer, or the table has changed since. */
type Ask = (about: string) => Promise<Advice | null>;

/** Long enough to see the arrow, and then the cards land. */
const STEP_MOVE_MS = 750;

/** Tells the coach's plan, and leads through it for as long as the player follows. */
export class Coach {
  private readonly tabletop: Tabletop;
  private readonly ask: Ask;
  private plan: readonly Forward[] = [];
  private steps: readonly Step[] = [];
  private made = 0;
  /** Stands for the step that is playing itself, if one is. */
  private playing: symbol | null = null;
  /** The position in which the plan's next move is to be made. */
  private expected = "";

  constructor(tabletop: Tabletop, ask: Ask) {
    this.tabletop = tabletop;
    this.ask = ask;
    tabletop.onMove = (before, moves) => this.follow(before, moves);
  }

  get isLeading(): boolean {
    return this.made > 0 && this.made < this.plan.length && this.expects(this.tabletop.table());
  }

  tell(advice: Advice): void {
    const [best] = advice.plans;
    this.plan = parseLine(best?.moves ?? "");
    this.steps = best?.steps ?? [];
    this.made = 0;
    this.playing = null;
    this.expected = JSON.stringify(this.tabletop.table().position);
    if (!best) {
      const lost = gettext("Every card is known, and there is no way to win.");
      say(advice.verdict === "lost" ? lost : gettext("The coach sees no way on from here."), []);
      return;
    }
    const summary = ngettext(
      "It takes %(count)s move, and the chance to win is %(chance)s.",
      "It takes %(count)s moves, and the chance to win is %(chance)s.",
      this.plan.length,
      { chance: this.inWords(best.chance) },
    );
    const back = { label: gettext("Back to the plan"), act: () => this.tell(advice) };
    const end = { label: gettext("Its end"), act: () => this.showEnd(back) };
    this.lead(`${this.plan.length > 1 ? best.aim : best.words} ${summary}`.trim(), [
      ...(this.plan.length > 1 ? [end] : []),
      { label: gettext("Why?"), act: () => this.tellRunnerUp(advice, back) },
      { label: gettext("How about…"), act: () => this.invite(back) },
    ]);
    announce(describeAdvice(this.tabletop.table(), this.plan[0] ?? DEAL));
  }

  private inWords(chance: number): string {
    return chanceText(chance, this.tabletop.table());
  }

  private expects({ position }: Table): boolean {
    return JSON.stringify(position) === this.expected;
  }

  private lead(words: string, offers: readonly Offer[]): void {
    const move = this.plan[this.made] ?? DEAL;
    const make = { label: gettext("Move"), act: () => this.tabletop.make(move) };
    this.tabletop.point(move);
    if (this.plan.length === 1) {
      say(words, [make, ...offers]);
      return;
    }
    const [list, ends] = [listStepsInNote(this.steps), stepEnds(this.steps)];
    const at = ends.findIndex((end) => end > this.made);
    const end = ends[at] ?? 0;
    say(words, [make, ...offers], list);
    markStep(list, at, end - this.made, () => void this.playTo(end));
    if (this.made === (ends[at - 1] ?? 0)) announce(this.steps[at]?.words ?? "");
  }

  /** Makes the moves one by one, and stops if the player does anything else. */
  private async playTo(end: number): Promise<void> {
    if (this.playing) return;
    const playing = Symbol();
    this.playing = playing;
    for (let at = this.made; at < end; at++) {
      const undisturbed = this.playing === playing && !this.tabletop.hand.held;
      if (!undisturbed || this.made !== at || !this.expects(this.tabletop.table())) break;
      this.tabletop.make(this.plan[at] ?? DEAL);
      if (at + 1 < end) await sleep(STEP_MOVE_MS);
    }
    if (this.playing === playing) this.playing = null;
  }

  private follow(before: Table, moves: readonly Forward[]): void {
    const planned = this.plan.slice(this.made, this.made + moves.length);
    if (!this.expects(before) || writeLine(planned) !== writeLine(moves)) this.plan = [];
    this.made += moves.length;
    const [table, move] = [this.tabletop.table(), this.plan[this.made]];
    if (!move) return;
    this.expected = JSON.stringify(table.position);
    const place = { number: this.made + 1, count: this.plan.length };
    this.lead(
      `${gettext("Move %(number)s of %(count)s.", place)} ${describeAdvice(table, move)}`,
      [],
    );
  }

  private showEnd(back: Offer): void {
    const shifts = this.plan.filter((move) => move !== DEAL);
    const end = after(withoutHiddenFaces(this.tabletop.table()), shifts);
    this.tabletop.preview(end);
    say(gettext("This is how the plan ends. No card has really moved."), [back]);
    announce(end.position.columns.map((_, at) => describeColumn(end, at)).join(". "));
  }

  private tellRunnerUp({ plans: [, second] }: Advice, back: Offer): void {
    if (!second) {
      say(gettext("No other plan comes close."), [back]);
      return;
    }
    const opening = gettext("The runner-up has %(chance)s.", {
      chance: this.inWords(second.chance),
    });
    this.tabletop.point(parseLine(second.moves)[0] ?? null);
    say([opening, second.drawback].join(" ").trim(), [back], listStepsInNote(second.steps));
  }

  private invite(back: Offer): void {
    this.tabletop.point(null);
    const words = gettext("Make the move that you have in mind. It is weighed, and not played.");
    sayPrompt(words, [back], () => {
      this.tabletop.intercept = null;
    });
    this.tabletop.intercept = (moves) => void this.weigh(moves, back);
  }

  private async weigh(moves: readonly Forward[], back: Offer): Promise<void> {
    const advice = await this.ask(writeLine(moves));
    if (!advice?.about) return;
    const { chance, drawback } = advice.about;
    const goesOn = advice.about.moves !== writeLine(moves);
    const chances = { chance: this.inWords(chance), best: this.inWords(advice.chance) };
    const verdict = drawback
      ? gettext("At best that gives %(chance)s, against %(best)s.", chances)
      : gettext("That is as good as the coach’s plan.");
    const play = (): void => {
      for (const move of moves) this.tabletop.make(move);
    };
    this.tabletop.point(moves[0] ?? null);
    say(
      [verdict, drawback].join(" ").trim(),
      [{ label: gettext("Play it"), act: play }, back],
      goesOn ? listStepsInNote(advice.about.steps) : undefined,
    );
  }
}
