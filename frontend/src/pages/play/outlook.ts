/** Tells the player when the game is lost, and offers Finish when it is as good as won. */

import { byId, setText } from "../../lib/dom.ts";
import { gettext, ngettext } from "../../lib/i18n.ts";
import type { DeadEnd } from "../../model/dead-ends.ts";
import { COLUMN_COUNT, type Table } from "../../model/position.ts";
import { rulesOf } from "../../net/kinds.ts";
import type { Session } from "../../net/session.ts";
import { announce, setStandingMessage } from "../../table/messages.ts";
import { describeDeadEnd } from "../../table/words.ts";
import type { NextSteps } from "./endings.ts";
import { type Outlook, outlookOf } from "./outlook-search.ts";
import type { Play } from "./play.ts";

const OPEN: Outlook = { deadEnd: null, finish: null };

let worker: Worker | null = null;

/** Runs `answer` when the search ends. A newer search stops this one, which is never answered. */
function search(table: Table | null, answer: (outlook: Outlook) => void): void {
  if (worker?.onmessage) {
    worker.terminate();
    worker = null;
  }
  const cardCount = table?.position.columns.flatMap(({ cards }) => cards).length ?? 0;
  if (!table || (table.position.dealsLeft > 0 && cardCount >= COLUMN_COUNT)) {
    answer(OPEN);
    return;
  }
  worker ??= new Worker(new URL("./outlook.worker.ts", import.meta.url), { type: "module" });
  const asked = worker;
  asked.onmessage = ({ data }) => {
    asked.onmessage = null;
    if (asked === worker) answer(data);
  };
  // An upgrade removes the worker's file from under an open page, which then searches for itself.
  asked.onerror = () => {
    if (asked !== worker) return;
    worker = null;
    answer(outlookOf(table));
  };
  asked.postMessage(table);
}

export function watchOutlook(play: Play, steps: NextSteps): void {
  const button = byId("finish");
  let searched = "";
  let told = "";

  const showDeadEnd = ({ game }: Session, found: DeadEnd | null): void => {
    if (told === game.id + found) return;
    told = game.id + found;
    const undo = { label: gettext("Undo"), act: () => play.undo() };
    const endings = [
      { label: gettext("Restart"), act: steps.restart },
      { label: gettext("Resign"), act: steps.resign },
      { label: gettext("New deal"), act: steps.newGame },
    ];
    setStandingMessage(found && describeDeadEnd(found), [
      ...(game.undo === false ? [] : [undo]),
      ...(rulesOf(game).restart ? endings : []),
    ]);
  };

  const offerFinish = (moves: Outlook["finish"]): void => {
    if (moves && button.hidden) announce(gettext("Only joining runs is left. Finish does that."));
    button.hidden = !moves;
    button.onclick = moves && (() => play.finish(moves));
    const count = moves?.length ?? 0;
    setText(button, ngettext("Finish in %(count)s move", "Finish in %(count)s moves", count));
  };

  document.addEventListener("spider:change", () => {
    const { session } = play;
    if (!session) return;
    const table = play.active() ? session.table : null;
    const question = table?.position.columns.map(({ cards, down }) => [
      down,
      cards.slice(down).map((id) => table.faces[id]),
    ]);
    const key = JSON.stringify([session.game.id, session.history.moveCount, question]);
    if (key === searched) return;
    searched = key;
    // The moves on offer belong to the last position.
    button.onclick = null;
    search(table, ({ deadEnd, finish }) => {
      showDeadEnd(session, deadEnd);
      offerFinish(finish);
    });
  });
}
