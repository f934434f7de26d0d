import { ask, closeDialogs } from "../../lib/dialogs.ts";
import { byId } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import type { Session } from "../../net/session.ts";
import { announce, hideMessage, say } from "../../table/messages.ts";
import { clearHonours, showHonours, showOutcome } from "./outcome.ts";
import type { Play } from "./play.ts";

export interface NextSteps {
  newGame(): void;
  restart(): void;
  resign(): void;
}

/** How long the won table is left in view before the result. */
const ADMIRING_MS = 3000;

/** Watches the table for a win, or an ending from outside. */
export function watchForEndings(play: Play, steps: NextSteps): void {
  let watched: Session | null = null;
  let ended = false;
  let honoured = false;
  let timer = 0;

  const offerOutcome = (): void => {
    const label = gettext("Result");
    say(byId("outcome-title").textContent ?? "", [{ label, act: openOutcome }]);
  };

  const openOutcome = async (): Promise<void> => {
    clearTimeout(timer);
    closeDialogs();
    hideMessage();
    const answer = await ask("outcome");
    if (ended) offerOutcome();
    if (answer === "new") steps.newGame();
    if (answer === "restart") steps.restart();
  };

  const celebrate = (): void => {
    play.sound("win");
    announce(gettext("All eight runs are home."));
    play.board.celebrate();
    offerOutcome();
    timer = window.setTimeout(() => {
      // A player who has already gone on to New is not interrupted.
      if (!document.querySelector("dialog[open]")) void openOutcome();
    }, ADMIRING_MS);
  };

  document.addEventListener("spider:change", () => {
    const { session } = play;
    if (!session) return;
    const playing = session.status === "playing";
    if (session !== watched || playing) {
      clearTimeout(timer);
      byId<HTMLDialogElement>("outcome").close();
      [watched, ended, honoured] = [session, false, false];
    }
    if (playing) return;
    showOutcome(session);
    if (!ended) {
      clearHonours();
      if (session.status === "won") timer = window.setTimeout(celebrate, play.board.msUntilStill);
      else void openOutcome();
    }
    ended = true;
    if (!honoured && session.confirmed) {
      honoured = true;
      void showHonours(session);
    }
  });
}
