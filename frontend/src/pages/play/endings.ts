import { ask, closeDialogs } from "../../lib/dialogs.ts";
import { byId, prefersReducedMotion } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { deadEnd } from "../../model/dead-ends.ts";
import { rulesOf } from "../../net/kinds.ts";
import type { Session } from "../../net/session.ts";
import { describeDeadEnd } from "../../table/words.ts";
import { announce, hideMessage, say } from "./messages.ts";
import { clearHonours, showHonours, showOutcome } from "./outcome.ts";
import type { Play } from "./play.ts";

export interface NextSteps {
  newGame(): void;
  restart(): void;
  resign(): void;
}

/** Long enough for the last run to reach its space, and for the cards to fan out after it. */
const RUN_HOME_MS = 800;
const FAN_MS = 1700;
/** The search for a dead end waits until the move has been drawn. */
const DEAD_END_MS = 300;

/** Watches the table for a win, an ending from outside, or a dead end. */
export function watchForEndings(play: Play, steps: NextSteps): void {
  let watched: Session | null = null;
  let ended = false;
  let honoured = false;
  let checkedAt = -1;
  let timer = 0;

  const checkDeadEnd = (session: Session): void => {
    const found = checkedAt === session.history.moveCount ? null : deadEnd(session.table);
    if (!found) return;
    checkedAt = session.history.moveCount;
    const offers = [
      { label: gettext("Undo"), act: () => play.undo() },
      { label: gettext("Restart"), act: steps.restart },
      { label: gettext("Resign"), act: steps.resign },
      { label: gettext("New deal"), act: steps.newGame },
    ];
    say(describeDeadEnd(found), rulesOf(session.game).restart ? offers : offers.slice(0, 1));
  };

  const openOutcome = async (): Promise<void> => {
    closeDialogs();
    hideMessage();
    const answer = await ask("outcome");
    if (ended) {
      const label = gettext("Result");
      say(byId("outcome-title").textContent ?? "", [{ label, act: openOutcome }]);
    }
    if (answer === "new") steps.newGame();
    if (answer === "restart") steps.restart();
  };

  const end = (session: Session): void => {
    clearHonours();
    if (session.status !== "won" || prefersReducedMotion()) {
      void openOutcome();
    } else {
      timer = window.setTimeout(() => {
        play.board.celebrate();
        timer = window.setTimeout(openOutcome, FAN_MS);
      }, RUN_HOME_MS);
    }
    if (session.status === "won") {
      play.sound("win");
      announce(gettext("All eight runs are home."));
    }
  };

  document.addEventListener("spider:change", () => {
    const { session } = play;
    if (!session) return;
    const playing = session.status === "playing";
    if (session !== watched || session.save.pause) checkedAt = -1;
    if (session !== watched || playing) {
      clearTimeout(timer);
      byId<HTMLDialogElement>("outcome").close();
      [watched, ended, honoured] = [session, false, false];
    }
    if (playing) {
      if (play.active()) timer = window.setTimeout(() => checkDeadEnd(session), DEAD_END_MS);
      return;
    }
    showOutcome(session);
    if (!ended) {
      clearTimeout(timer);
      end(session);
    }
    ended = true;
    if (!honoured && session.confirmed && session.status === "won") {
      honoured = true;
      void showHonours(session);
    }
  });
}
