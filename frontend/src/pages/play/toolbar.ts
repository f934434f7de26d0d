/** The table's buttons and keys, other than those that move cards. */

import { ask } from "../../lib/dialogs.ts";
import { byId } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { rulesOf } from "../../net/kinds.ts";
import { listenToKeys } from "../../table/keys.ts";
import { announce } from "../../table/messages.ts";
import type { Adviser } from "./advice.ts";
import type { Play } from "./play.ts";
import { toggleUnseen } from "./unseen.ts";

interface GameChoices {
  newGame(): void;
  listGames(): void;
}

export function setUpToolbar(play: Play, adviser: Adviser, games: GameChoices): void {
  const pause = (): void => {
    if (play.session?.status !== "playing" || !rulesOf(play.session.game).pause) return;
    const pausing = play.active();
    play.setPause(pausing ? "asked" : null);
    announce(pausing ? gettext("Paused. The cards are hidden.") : gettext("Resumed."));
    if (pausing) byId("resume").focus();
  };
  const commands = {
    finish: () => byId("finish").click(),
    hint: () => void adviser.ask("hint"),
    coach: () => void adviser.ask("coach"),
    pause,
    newGame: games.newGame,
    unseen: () => play.session && toggleUnseen(play.session),
    listKeys: () => void ask("keys"),
  };
  const buttons: Record<string, () => void> = {
    new: games.newGame,
    options: () => void ask("settings"),
    hint: commands.hint,
    coach: commands.coach,
    "show-moves": () => play.toggleMoves(),
    redo: () => play.redo(),
    pause,
    resume: pause,
    unseen: commands.unseen,
    "close-unseen": commands.unseen,
    "list-games": games.listGames,
    "list-keys": commands.listKeys,
  };
  for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
  listenToKeys(play, commands);
}
