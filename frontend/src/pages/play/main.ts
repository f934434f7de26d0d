import { ask } from "../../lib/dialogs.ts";
import { byId, embedded } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { failureText } from "../../net/failures.ts";
import { rulesOf } from "../../net/kinds.ts";
import { Outbox } from "../../net/outbox.ts";
import { Preferences } from "../../net/preferences.ts";
import { listenToKeys } from "../../table/keys.ts";
import { playSound } from "../../table/sound.ts";
import { type Address, addressOf, readAddress } from "./address.ts";
import { Adviser } from "./advice.ts";
import { arrive } from "./arrival.ts";
import { watchForEndings } from "./endings.ts";
import { showClock } from "./hud.ts";
import { Lobby } from "./lobby.ts";
import { announce, dismissMessage, say } from "./messages.ts";
import { askForGame, setUpNewGameForm } from "./new-game.ts";
import { watchOutlook } from "./outlook.ts";
import { Play } from "./play.ts";
import { setUpSettings } from "./settings.ts";
import { toggleUnseen } from "./unseen.ts";
import { welcome } from "./welcome.ts";

/** From the server. `game` is set by pages of other apps that hold the table. */
const config = embedded<{ visitor: boolean; game?: string }>("table-config");

const outbox = new Outbox();
const preferences = new Preferences();
const play = new Play(outbox, (cue) => preferences.choices.sound === "on" && playSound(cue));
const lobby = new Lobby(play, outbox);
const adviser = new Adviser(play, outbox);
const forbids = (rule: "restart" | "pause"): boolean =>
  !!play.session && !rulesOf(play.session.game)[rule];

async function changeGame(change: () => Promise<boolean>): Promise<void> {
  try {
    if (!(await change()) || !play.session) return;
    const address = addressOf(play.session.game);
    // Another app's page is about its own game, so the next one needs the plain table.
    if (config.game) location.assign(address);
    else history.replaceState(null, "", address);
  } catch (error) {
    say(failureText(error), []);
  }
}

function restart(): void {
  void changeGame(() => lobby.restart());
}

function resign(): void {
  lobby.resign().catch((error) => say(failureText(error), []));
}

async function newGame(): Promise<void> {
  if (forbids("restart")) return;
  const options = await askForGame(preferences);
  if (options === "restart") restart();
  else if (options === "resign") resign();
  else if (options) await changeGame(() => lobby.start(options));
}

function togglePause(): void {
  if (forbids("pause") || play.session?.status !== "playing") return;
  const pausing = play.active();
  play.setPause(pausing ? "asked" : null);
  announce(pausing ? gettext("Paused. The cards are hidden.") : gettext("Resumed."));
  if (pausing) byId("resume").focus();
}

const commands = {
  showMoves: () => play.toggleMoves(),
  finish: () => byId("finish").click(),
  dismiss: dismissMessage,
  hint: () => void adviser.ask("hint"),
  coach: () => void adviser.ask("coach"),
  pause: togglePause,
  newGame,
  unseen: () => play.session && toggleUnseen(play.session),
  listKeys: () => void ask("keys"),
};

const buttons: Record<string, (press: MouseEvent) => void> = {
  new: newGame,
  options: () => void ask("settings"),
  hint: commands.hint,
  coach: commands.coach,
  "show-moves": commands.showMoves,
  dismiss: dismissMessage,
  deal: (press) => play.deal(press),
  undo: () => play.undo(),
  redo: () => play.redo(),
  pause: togglePause,
  resume: togglePause,
  unseen: commands.unseen,
  "close-unseen": commands.unseen,
  "list-keys": commands.listKeys,
  fewer: () => play.hand.adjust(-1),
  more: () => play.hand.adjust(1),
};
for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
// A clicked button must not keep the focus, or Space would press it again and not deal.
byId("table").addEventListener("mousedown", (event) => {
  if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
});

listenToKeys(play, commands);
setUpSettings(preferences, play);
setUpNewGameForm();
watchForEndings(play, { newGame, restart, resign });
watchOutlook(play, { newGame, restart, resign });
setInterval(() => play.session && showClock(play.session), 250);

document.addEventListener("spider:refresh", () => play.session?.refresh());
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) play.session?.refresh();
  if (play.session?.save.pause !== "asked") play.setPause(document.hidden ? "away" : null);
});
addEventListener("online", () => {
  void outbox.flush();
  void preferences.sync();
});

const address: Address = config.game ? { page: "game", id: config.game } : readAddress(location);
arrive(address, config.visitor, lobby, preferences)
  .then(() => void (config.game || welcome(play, preferences)))
  .catch((error) => {
    const again = { label: gettext("Try again"), act: () => location.reload() };
    say(failureText(error), [again, { label: gettext("New deal"), act: newGame }]);
  })
  // Only now, so that filling the offline cache never delays the first cards.
  .then(() => navigator.serviceWorker?.register("/service-worker.js"));
