import { confirmed } from "../../lib/dialogs.ts";
import { gettext, ngettext } from "../../lib/i18n.ts";
import { parseMove, UNDO } from "../../model/moves.ts";
import { NetworkError, request } from "../../net/api.ts";
import { failureText } from "../../net/failures.ts";
import { rulesOf } from "../../net/kinds.ts";
import type { Outbox } from "../../net/outbox.ts";
import { poll } from "../../net/polling.ts";
import type { Api, Game } from "../../net/types.ts";
import { type Advice, Coach } from "../../table/coach.ts";
import { say } from "../../table/messages.ts";
import { describeAdvice } from "../../table/words.ts";
import type { Play } from "./play.ts";

type Source = "hint" | "coach";

function isFree(game: Game): boolean {
  return game.hinted || !rulesOf(game).counted;
}

/** Fetches hints and the coach's advice, and shows them on the table. */
export class Adviser {
  private readonly play: Play;
  private readonly outbox: Outbox;
  private readonly coach: Coach;
  /** Counts the questions, so that only the latest is answered. */
  private asked = 0;

  constructor(play: Play, outbox: Outbox) {
    this.play = play;
    this.outbox = outbox;
    this.coach = new Coach(play, (about) => this.fetch("coach", { about }));
  }

  /** The Hint button. It lights the legal moves, which is free, and offers the help that isn't. */
  offer(): void {
    const { play } = this;
    play.point(null);
    play.toggleMoves((found) => {
      const game = play.session?.game;
      if (!game || !rulesOf(game).hints) return say(found, []);
      const cost = gettext(
        "That was free. With more help a win keeps your streak, but isn’t ranked and sets no best.",
      );
      say(isFree(game) ? found : `${found} ${cost}`, [
        { label: gettext("Ask the coach"), act: () => this.ask("coach", true) },
        { label: gettext("Show the winning move"), act: () => this.ask("hint", true) },
      ]);
    });
  }

  /** Asks first whether the help is worth its cost, unless that is already `agreed`. */
  async ask(source: Source, agreed = false): Promise<void> {
    const { session } = this.play;
    if (!session || !this.play.active() || !rulesOf(session.game).hints) return;
    if (!(agreed || isFree(session.game) || (await confirmed("confirm-hint")))) return;
    const answer = await this.fetch<Api["Hint"] | Advice>(source);
    if (answer && "plans" in answer) this.coach.tell(answer);
    else if (answer) this.showHint(answer);
  }

  /** Null if it failed, or the player has moved on or paused in the meantime. */
  private async fetch<T>(source: Source, body?: object): Promise<T | null> {
    const [session, question] = [this.play.session, ++this.asked];
    if (!session) return null;
    const { moveCount } = session.history;
    const wanted = (): boolean =>
      question === this.asked &&
      session === this.play.session &&
      session.history.moveCount === moveCount &&
      this.play.active();
    say(gettext("Thinking…"), []);
    try {
      await this.outbox.flush();
      if (!session.confirmed) throw new NetworkError();
      return await poll(async () => {
        const answer = await request<T>("POST", `/games/${session.game.id}/${source}`, body);
        session.markHinted();
        return answer;
      }, wanted);
    } catch (error) {
      const words = failureText(error);
      if (wanted()) say(words);
      return null;
    }
  }

  private showHint({ move: written, verdict, go_back: count }: Api["Hint"]): void {
    const move = written ? parseMove(written) : null;
    if (move && move !== UNDO) {
      this.play.point(move);
      say(describeAdvice(this.play.table(), move), []);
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
      say(gettext("No win was found from here."), []);
    }
  }
}
