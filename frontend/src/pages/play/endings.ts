import { ask, closeDialogs } from "../../lib/dialogs.ts";
import { byId } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import type { Session } from "../../net/session.ts";
import { announce, hideMessage, say } from "../../table/messages.ts";
import { offerToKeepGames } from "../accounts/offer.ts";
import { fetchResult, showOutcome } from "./outcome.ts";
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
  let resultAsked = false;
  let timer = 0;

  const offerOutcome = (): void => {
    const label = gettext("Result");
    say(byId("outcome-title").textContent ?? "", [{ label, act: openOutcome }]);
  };

  const openOutcome = async (): Promise<void> => {
    clearTimeout(timer);
    // Such as the close of an event's round, which already says what comes next.
    if (document.querySelector("dialog[open][data-final]")) return;
    closeDialogs();
    hideMessage();
    if (watched) void showResult(watched);
    const answer = await ask("outcome");
    if (ended) offerOutcome();
    if (answer === "new") steps.newGame();
    if (answer === "restart") steps.restart();
  };

  const showResult = async (session: Session): Promise<void> => {
    if (resultAsked || !session.confirmed) return;
    resultAsked = true;
    const result = await fetchResult(session);
    if (session !== watched) return;
    if (result) showOutcome(session, result);
    else resultAsked = false;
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
      [watched, ended, resultAsked] = [session, false, false];
    }
    if (playing) return;
    if (!resultAsked) showOutcome(session, null);
    if (!ended) {
      offerToKeepGames(session.status === "won");
      if (session.status === "won") timer = window.setTimeout(celebrate, play.board.msUntilStill);
      else void openOutcome();
    }
    ended = true;
    void showResult(session);
  });
  addEventListener("online", () => ended && watched && void showResult(watched));
}
