import { gettext } from "../../lib/i18n.ts";
import { becomeGuest, NetworkError } from "../../net/api.ts";
import type { Preferences } from "../../net/preferences.ts";
import type { Address } from "./address.ts";
import { anyNumber, type Lobby } from "./lobby.ts";
import { say } from "./messages.ts";
import { randomGameOptions } from "./new-game.ts";

async function dealAnyGame(lobby: Lobby, preferences: Preferences): Promise<void> {
  const options = randomGameOptions(preferences.choices);
  try {
    await lobby.start(options);
  } catch (error) {
    if (!(error instanceof NetworkError)) throw error;
    const { suits, relaxed } = options;
    await lobby.start({ kind: "numbered", suits, relaxed, number: anyNumber() });
    say(gettext("There is no network, so here is a numbered deal. Those play offline."));
  }
}

/** Puts the game that an address asks for on the table. `visitor` is someone not yet a player. */
export async function arrive(
  address: Address,
  visitor: boolean,
  lobby: Lobby,
  preferences: Preferences,
): Promise<void> {
  if (visitor) {
    await becomeGuest().catch((error) => {
      if (!(error instanceof NetworkError)) throw error;
    });
  }
  // Settings decide only what a new game is, so a game under way does not wait for them.
  const settled = preferences.sync();
  if (address.page === "game") return lobby.open(address.id);
  if (address.page === "home" && (await lobby.resume())) return;
  await settled;
  const relaxed = preferences.choices.rule === "relaxed";
  if (address.page === "home") {
    await dealAnyGame(lobby, preferences);
  } else if (address.page === "daily") {
    await lobby.start({ kind: "daily", date: address.date, relaxed });
  } else {
    const { suits, number } = address;
    await lobby.start({ kind: "numbered", suits, number, relaxed }, true);
  }
}
