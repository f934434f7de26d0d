/** The table's buttons and keys, other than those that move cards. */

import { ask } from "../../lib/dialogs.ts";
import { byId } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { rulesOf } from "../../net/kinds.ts";
import { listenToKeys } from "../../table/keys.ts";
import { announce } from "../../table/messages.ts";
import type { Adviser } from "./advice.ts";
import type { Play } from "./play.ts";
import { watchStreak } from "./streak.ts";
import { toggleUnseen } from "./unseen.ts";

interface GameChoices {
  newGame(): void;
  listGames(): void;
  resign(): void;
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
    options: () => void ask("settings"),
    unseen: () => play.session && toggleUnseen(play.session),
    listKeys: () => void ask("keys"),
  };
  const showMore = async (): Promise<void> => {
    const choice = await ask("more-tools");
    if (choice === "resign") games.resign();
    else if (choice) commands[choice as keyof typeof commands]();
  };
  const buttons: Record<string, () => void> = {
    redo: () => play.redo(),
    new: games.newGame,
    "show-more": showMore,
    hint: () => adviser.offer(),
    resume: pause,
    "close-unseen": commands.unseen,
  };
  const newGame = byId<HTMLDialogElement>("new-game");
  newGame.addEventListener("close", () => newGame.returnValue === "list" && games.listGames());
  for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
  listenToKeys(play, commands);
  watchStreak(play);
}
