import { byId, setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { sleep } from "../../lib/time.ts";
import { awaitsAnyFace, isWon, type Table } from "../../model/position.ts";
import { viewOf } from "../../model/view.ts";
import { requestAsPlayer } from "../../net/api.ts";
import { failureText } from "../../net/failures.ts";
import { poll } from "../../net/polling.ts";
import { chanceText } from "../../table/chance.ts";
import { type Advice, Coach } from "../../table/coach.ts";
import { say } from "../../table/messages.ts";
import type { Sandbox } from "../../table/sandbox.ts";

/** A quick run of moves asks only about its last position. */
const SETTLING_MS = 300;

/** Keeps the chance beside the sandbox current, and lets the coach speak. */
export class Analyst {
  suits = 1;
  private readonly sandbox: Sandbox;
  private readonly coach: Coach;

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
    this.coach = new Coach(sandbox, (about) => this.ask(about));
  }

  /** About another table, if one is given. Null if it failed, or the sandbox has changed since. */
  async ask(about = "", table?: Table): Promise<Advice | null> {
    const now = this.sandbox.table();
    const body = { ...viewOf(table ?? now, this.suits), about };
    const wanted = (): boolean => this.sandbox.table() === now;
    try {
      return await poll(() => requestAsPlayer<Advice>("POST", "/advice", body), wanted);
    } catch (error) {
      if (wanted()) say(failureText(error), []);
      return null;
    }
  }

  /** Shows the chance, and with `aloud` the plan. A plan that is being followed keeps its own. */
  async update(aloud: boolean): Promise<void> {
    const [table, figure] = [this.sandbox.table(), byId("chance")];
    if (this.coach.isLeading) return;
    figure.ariaBusy = "true";
    if (awaitsAnyFace(table)) return;
    await sleep(SETTLING_MS);
    const advice = table === this.sandbox.table() && (await this.ask());
    if (!advice) return;
    figure.ariaBusy = "false";
    setText(figure, chanceText(advice.chance, table));
    if (!aloud || this.sandbox.hand.held) return;
    if (isWon(table.position)) say(gettext("Won."), []);
    else this.coach.tell(advice);
  }

  async speak(): Promise<void> {
    if (!this.sandbox.active()) return;
    say(gettext("Thinking…"), []);
    const advice = await this.ask();
    if (advice) this.coach.tell(advice);
  }
}
