import { copyText } from "../../lib/clipboard.ts";
import { confirmed } from "../../lib/dialogs.ts";
import { byId, setText } from "../../lib/dom.ts";
import { gettext, ngettext } from "../../lib/i18n.ts";
import { sleep } from "../../lib/time.ts";
import { type Forward, parseMove, writeMove } from "../../model/moves.ts";
import { findSlip, judge, type Slip, type Task, taskOf } from "../../model/tasks.ts";
import { type Offer, say } from "../../table/messages.ts";
import type { Sandbox, Terms } from "../../table/sandbox.ts";
import { offerTools, setTask } from "./setting.ts";
import { endPuzzle, keepUnderWay, movesUnderWay, type Outcome, type Puzzle } from "./store.ts";
import { describeFailure, describeRating, describeSlip, describeTask } from "./words.ts";

/** Long enough to see the last move land, before the cards go back. */
const SEEING_MS = 900;

function findSlipAside(task: Task, line: readonly Forward[]): Promise<Slip> {
  const worker = new Worker(new URL("./slip.worker.ts", import.meta.url), { type: "module" });
  worker.postMessage([task, line]);
  return new Promise<Slip>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    // An upgrade removes the worker's file from under an open page, which then searches for itself.
    worker.onerror = () => resolve(findSlip(task, line));
  }).finally(() => worker.terminate());
}

async function share(): Promise<void> {
  const copied = await copyText(location.href);
  say(copied ? gettext("The link to this puzzle is copied.") : location.href, []);
}

/** One puzzle on the table. The first try is sent to the server, and later ones are practice. */
export class Attempt implements Terms {
  private readonly sandbox: Sandbox;
  private readonly number: number;
  private readonly task: Task;
  private readonly idea: string;
  private readonly next: Offer;
  private tried = false;

  constructor(sandbox: Sandbox, puzzle: Puzzle, idea: string, next: () => void) {
    this.sandbox = sandbox;
    this.number = puzzle.number;
    this.task = taskOf(puzzle);
    this.idea = gettext("The idea: %(idea)s.", { idea });
    this.next = { label: gettext("Next puzzle"), act: next };
    const heading = {
      address: `/puzzles/${puzzle.number}`,
      title: gettext("Puzzle %(number)s", { number: puzzle.number }),
      subtitle: ngettext("%(count)s suit", "%(count)s suits", puzzle.suits),
      words: describeTask(this.task),
    };
    sandbox.terms = this;
    setTask(sandbox, this.task, heading, movesUnderWay(this.number).map(parseMove) as Forward[]);
    this.showTools();
  }

  isOpen(): boolean {
    return judge(this.task, this.sandbox.line) === "open";
  }

  dealRefusal(): string {
    return gettext("No deal is made in a puzzle.");
  }

  undoRefusal(): string | null {
    return this.tried ? null : gettext("A first try has no undo.");
  }

  moved(): void {
    if (!this.isOpen()) void this.end();
    else if (!this.tried) keepUnderWay(this.number, this.sandbox.line.map(writeMove));
  }

  private showTools(): void {
    byId("undo").hidden = !this.tried;
    offerTools({
      again: () => void this.startAgain(),
      answer: () => void this.giveUp(),
      share,
      next: this.tried ? this.next.act : undefined,
    });
  }

  /** Ends the first try, if this is it. The rating shows whenever the server answers. */
  private endTry(): void {
    if (this.tried) return;
    this.tried = true;
    this.showTools();
    const show = (news: string): void => {
      const words = `${describeTask(this.task)} ${news}`.trim();
      if (this.sandbox.terms === this) setText(byId("task"), words);
    };
    const later = (outcome: Outcome): void => show(outcome ? describeRating(outcome) : "");
    void endPuzzle(this.number, this.sandbox.line.map(writeMove), later).then((outcome) =>
      show(describeRating(outcome)),
    );
  }

  private async end(): Promise<void> {
    const { sandbox, task } = this;
    const { line } = sandbox;
    const standing = judge(task, line);
    this.endTry();
    sandbox.sound(standing === "solved" ? "win" : "refuse");
    if (standing === "solved") return say(`${gettext("Solved.")} ${this.idea}`, [this.next]);
    say(describeFailure(standing), []);
    const [slip] = await Promise.all([findSlipAside(task, line), sleep(SEEING_MS)]);
    if (sandbox.line !== line) return;
    sandbox.goTo(line.slice(0, slip.at));
    sandbox.point(line[slip.at] as Forward);
    const answer = { label: gettext("Show the answer"), act: () => void this.playAnswer(slip) };
    say(`${describeFailure(standing)} ${describeSlip(task, line, slip.at)}`, [answer, this.next]);
  }

  private async playAnswer({ at, answer }: Slip): Promise<void> {
    this.sandbox.goTo(this.sandbox.line.slice(0, at));
    if (await this.sandbox.playOut(answer)) say(this.idea, [this.next]);
  }

  private async mayGiveUp(): Promise<boolean> {
    if (!this.tried && !(await confirmed("confirm-giving-up"))) return false;
    this.endTry();
    return true;
  }

  private async startAgain(): Promise<void> {
    if (this.sandbox.line.length > 0 && (await this.mayGiveUp())) this.sandbox.goTo([]);
  }

  private async giveUp(): Promise<void> {
    if (!(await this.mayGiveUp())) return;
    const { line } = this.sandbox;
    const slip = await findSlipAside(this.task, this.isOpen() ? line : []);
    if (this.sandbox.line === line) await this.playAnswer(slip);
  }
}
