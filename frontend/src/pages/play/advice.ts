import { confirmed } from "../../lib/dialogs.ts";
import { gettext, ngettext } from "../../lib/i18n.ts";
import { sleep } from "../../lib/time.ts";
import { parseMove, UNDO } from "../../model/moves.ts";
import { NetworkError, request } from "../../net/api.ts";
import { failureText } from "../../net/failures.ts";
import { rulesOf } from "../../net/kinds.ts";
import type { Outbox } from "../../net/outbox.ts";
import type { Session } from "../../net/session.ts";
import type { Api } from "../../net/types.ts";
import { say } from "../../table/messages.ts";
import { describeAdvice } from "../../table/words.ts";
import type { Play } from "./play.ts";

type Source = "hint" | "coach";
type Advice = Partial<Omit<Api["Hint"], "move"> & Api["Coach"]>;

const POLL_MS = 350;
const PATIENCE_MS = 60_000;

/** Fetches hints and the coach's advice, and shows them on the table. */
export class Adviser {
  private readonly play: Play;
  private readonly outbox: Outbox;
  /** Counts the questions, so that only the latest is answered. */
  private asked = 0;

  constructor(play: Play, outbox: Outbox) {
    this.play = play;
    this.outbox = outbox;
  }

  async ask(source: Source): Promise<void> {
    const { session } = this.play;
    if (!session || !this.play.active() || !rulesOf(session.game).hints) return;
    const free = session.game.hinted || !rulesOf(session.game).counted;
    if (!free && !(await confirmed("confirm-hint"))) return;
    try {
      const advice = await this.fetch(session, source);
      if (advice) this.show(advice);
    } catch (error) {
      say(failureText(error));
    }
  }

  /** Null if the player has moved on in the meantime. */
  private async fetch(session: Session, source: Source): Promise<Advice | null> {
    const question = ++this.asked;
    const { moveCount } = session.history;
    const current = (): boolean =>
      question === this.asked &&
      session === this.play.session &&
      session.history.moveCount === moveCount;
    await this.outbox.flush();
    if (!session.confirmed) throw new NetworkError();
    for (let waited = 0; waited < PATIENCE_MS && current(); waited += POLL_MS) {
      const { status, data } = await request<Advice>("POST", `/games/${session.game.id}/${source}`);
      session.markHinted();
      if (!current()) return null;
      if (status !== 202) return data;
      if (waited === 0) say(gettext("Thinking…"), []);
      await sleep(POLL_MS);
    }
    return current()
      ? { reason: gettext("The server is too busy to answer. Ask again soon.") }
      : null;
  }

  private show({ move: written, reason, verdict, go_back: count }: Advice): void {
    const move = written ? parseMove(written) : null;
    if (move && move !== UNDO) {
      this.play.point(move);
      say([describeAdvice(this.play.table(), move), reason].join(" ").trim(), []);
    } else if (count) {
      const finding =
        verdict === "lost"
          ? gettext("No win is left from here.")
          : gettext("No win was found from here.");
      const remedy = ngettext(
        "There is one %(count)s move back.",
        "There is one %(count)s moves back.",
        count,
      );
      const label = gettext("Go back %(count)s", { count });
      if (this.play.session?.game.undo === false) say(finding, []);
      else say(`${finding} ${remedy}`, [{ label, act: () => this.play.undo(count) }]);
    } else {
      say(reason ?? gettext("No win was found from here."), []);
    }
  }
}
