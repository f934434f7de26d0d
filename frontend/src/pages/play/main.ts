import { confirmed } from "../../lib/dialogs.ts";
import { embedded } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { failureText } from "../../net/failures.ts";
import { Games, HeldError } from "../../net/games.ts";
import { rulesOf } from "../../net/kinds.ts";
import { outbox } from "../../net/outbox.ts";
import { Preferences } from "../../net/preferences.ts";
import { announce, type Offer, say } from "../../table/messages.ts";
import { type Address, addressOf, readAddress, writeAddress } from "./address.ts";
import { Adviser } from "./advice.ts";
import { arrive } from "./arrival.ts";
import { watchForEndings } from "./endings.ts";
import { gameTitle, showClock } from "./hud.ts";
import { askForGame } from "./new-game.ts";
import { choose, listOpenGames } from "./open-games.ts";
import { watchOutlook } from "./outlook.ts";
import { Play } from "./play.ts";
import { mayResign } from "./resigning.ts";
import { setUpSettings } from "./settings.ts";
import { setUpToolbar } from "./toolbar.ts";
import { welcome } from "./welcome.ts";

/** From the server. `game` is set by pages of other apps that hold the table. */
const config = embedded<{ visitor: boolean; game?: string }>("table-config");

const preferences = new Preferences();
const play = new Play(outbox, preferences);
const games = new Games(outbox, {
  show(session) {
    // Another app's page is about its own game, so the next one needs the plain table.
    if (config.game && config.game !== session.game.id)
      return location.assign(addressOf(session.game));
    play.open(session);
    announce(gettext("%(title)s. The cards are on the table.", { title: gameTitle(session.game) }));
  },
  choose,
  waitingForDeal: () =>
    say(gettext("One moment: the server is making sure that the next deal can be won."), []),
});
const adviser = new Adviser(play, outbox);

let changingGame = false;

function sayFailure(error: unknown, offers: readonly Offer[] = []): void {
  const held = gettext(
    "These moves are kept, and open when the game that they came from has ended.",
  );
  say(error instanceof HeldError ? held : failureText(error), offers);
}

/** One at a time, so that a second tap doesn't start a second game. */
async function changeGame(change: () => Promise<unknown>): Promise<void> {
  if (changingGame) return;
  changingGame = true;
  await change()
    .catch(sayFailure)
    .finally(() => {
      changingGame = false;
    });
}

async function restart(): Promise<void> {
  const underWay = play.session?.status === "playing" && play.session.history.moveCount > 0;
  if (!underWay || (await confirmed("confirm-restart"))) await changeGame(() => games.restart());
}

async function resign(): Promise<void> {
  if (play.session?.status === "playing" && (await mayResign(play.session.game)))
    play.session.resign();
}

async function newGame(): Promise<void> {
  if (play.session && !rulesOf(play.session.game).restart) return;
  const options = await askForGame(preferences);
  if (options === "restart") await restart();
  else if (options === "resign") await resign();
  else if (options) await changeGame(() => games.start(options));
}

setUpToolbar(play, adviser, { newGame, resign, listGames: () => void listOpenGames(games) });
setUpSettings(preferences);
watchForEndings(play, { newGame, restart, resign });
watchOutlook(play, { newGame, restart, resign });
setInterval(() => play.session && showClock(play.session), 250);

document.addEventListener("spider:refresh", () => play.session?.refresh());
document.addEventListener("spider:resign", () => play.session?.resign());
document.addEventListener("spider:change", () => {
  if (!play.session || config.game) return;
  writeAddress(play.session.game);
  document.querySelector(`.notices .urgent[href="${location.pathname}"]`)?.remove();
});
addEventListener("online", () => void preferences.sync());

const address: Address = config.game ? { page: "game", id: config.game } : readAddress();
arrive(address, config.visitor, games, preferences)
  .then(() => void (config.game || welcome(play, preferences)))
  .catch((error) => {
    const again = { label: gettext("Try again"), act: () => location.reload() };
    const list = { label: gettext("Open games"), act: () => void listOpenGames(games) };
    sayFailure(error, [
      error instanceof HeldError ? list : again,
      { label: gettext("New deal"), act: newGame },
    ]);
  })
  // Only now, so that filling the offline cache never delays the first cards.
  .then(() => navigator.serviceWorker?.register("/service-worker.js"));
