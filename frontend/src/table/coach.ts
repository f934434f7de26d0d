import { gettext, ngettext, percent } from "../lib/i18n.ts";
import { DEAL, type Forward, parseLine, writeLine } from "../model/moves.ts";
import type { Table } from "../model/position.ts";
import { after } from "../model/rules.ts";
import { withoutHiddenFaces } from "../model/view.ts";
import type { Api } from "../net/types.ts";
import { announce, type Offer, say } from "./messages.ts";
import type { Tabletop } from "./tabletop.ts";
import { describeAdvice, describeColumn } from "./words.ts";

export type Advice = Api["Advice"];
/** Asks about the table as it is. Null if there is no answer, or the table has changed since. */
type Ask = (about: string) => Promise<Advice | null>;

/** Tells the coach's plan, and leads through it for as long as the player follows. */
export class Coach {
  private readonly tabletop: Tabletop;
  private readonly ask: Ask;
  private plan: readonly Forward[] = [];
  private made = 0;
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
    this.made = 0;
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
      { chance: percent(best.chance) },
    );
    const back = { label: gettext("Back to the plan"), act: () => this.tell(advice) };
    const end = { label: gettext("Its end"), act: () => this.showEnd(back) };
    this.lead(`${best.words} ${summary}`, [
      ...(this.plan.length > 1 ? [end] : []),
      { label: gettext("Why?"), act: () => this.tellRunnerUp(advice, back) },
      { label: gettext("How about…"), act: () => this.invite(back) },
    ]);
    announce(describeAdvice(this.tabletop.table(), this.plan[0] ?? DEAL));
  }

  private expects({ position }: Table): boolean {
    return JSON.stringify(position) === this.expected;
  }

  private lead(words: string, offers: readonly Offer[]): void {
    const move = this.plan[this.made] ?? DEAL;
    this.tabletop.intercept = null;
    this.tabletop.point(move);
    say(words, [{ label: gettext("Move"), act: () => this.tabletop.make(move) }, ...offers]);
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
      `${gettext("Step %(number)s of %(count)s.", place)} ${describeAdvice(table, move)}`,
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
    const opening = gettext("The runner-up has %(chance)s.", { chance: percent(second.chance) });
    this.tabletop.point(parseLine(second.moves)[0] ?? null);
    say([opening, second.words, second.drawback].join(" ").trim(), [back]);
  }

  private invite(back: Offer): void {
    this.tabletop.point(null);
    this.tabletop.intercept = (moves) => void this.weigh(moves, back);
    say(gettext("Make the move that you have in mind. It is weighed, and not played."), [back]);
  }

  private async weigh(moves: readonly Forward[], back: Offer): Promise<void> {
    const advice = await this.ask(writeLine(moves));
    if (!advice?.about) return;
    const { chance, drawback } = advice.about;
    const words = advice.about.moves === writeLine(moves) ? "" : advice.about.words;
    const chances = { chance: percent(chance), best: percent(advice.chance) };
    const verdict = drawback
      ? gettext("At best that gives %(chance)s, against %(best)s.", chances)
      : gettext("That is as good as the coach’s plan.");
    const play = (): void => {
      for (const move of moves) this.tabletop.make(move);
    };
    this.tabletop.point(moves[0] ?? null);
    say([verdict, words, drawback].filter(Boolean).join(" "), [
      { label: gettext("Play it"), act: play },
      back,
    ]);
  }
}
