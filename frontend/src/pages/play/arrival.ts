import { gettext } from "../../lib/i18n.ts";
import { ApiError, api, becomeGuest, NetworkError } from "../../net/api.ts";
import type { GameOptions, Games } from "../../net/games.ts";
import { outbox } from "../../net/outbox.ts";
import type { Preferences } from "../../net/preferences.ts";
import { lineOf } from "../../net/saves.ts";
import type { Game } from "../../net/types.ts";
import { say } from "../../table/messages.ts";
import type { Address } from "./address.ts";
import { anyNumber, randomGameOptions } from "./new-game.ts";

/** False if none is ready, since a newcomer should not have to wait. */
async function dealEasyGame(games: Games, options: GameOptions): Promise<boolean> {
  try {
    const terms = { ...options, difficulty: "easy" };
    await games.open((await api<Game>("POST", "/games", terms)).id);
    return true;
  } catch (error) {
    if (error instanceof ApiError) return false;
    throw error;
  }
}

async function dealAnyGame(games: Games, preferences: Preferences): Promise<void> {
  const options = randomGameOptions(preferences.choices);
  const newcomer = !preferences.has("tap") && !preferences.has("difficulty");
  try {
    if (!(newcomer && (await dealEasyGame(games, options)))) await games.start(options);
  } catch (error) {
    if (!(error instanceof NetworkError)) throw error;
    await games.start({ ...options, kind: "numbered", number: anyNumber() });
    say(gettext("There is no network, so here is a numbered deal. Those play offline."));
  }
}

async function openDaily(
  games: Games,
  address: Address & { page: "daily" },
  undo?: boolean,
): Promise<void> {
  const { date, suits, relaxed } = address;
  try {
    await games.start({ kind: "daily", date, suits, relaxed, undo });
  } catch (error) {
    const kept = games.kept().find(({ game }) => {
      return game.date !== null && game.date === (date ?? game.date) && game.suits === suits;
    });
    if (error instanceof NetworkError && kept) return games.open(kept.game.id);
    if (!(error instanceof ApiError && error.status === 400)) throw error;
    const today = { label: gettext("Today’s daily"), act: () => location.assign("/daily") };
    say(gettext("This address names no daily."), [today]);
  }
}

/** Puts the game that an address asks for on the table. `visitor` is someone not yet a player. */
export async function arrive(
  address: Address,
  visitor: boolean,
  games: Games,
  preferences: Preferences,
): Promise<void> {
  if (visitor) {
    await becomeGuest().catch((error) => {
      if (!(error instanceof NetworkError)) throw error;
    });
  }
  // Settings decide only what a new game is, so a game under way does not wait for them.
  const settled = preferences.sync();
  if (address.page === "game") return games.open(address.id);
  const terms = async (): Promise<GameOptions> => {
    await outbox.patiently(settled);
    return randomGameOptions(preferences.choices);
  };
  if (address.page === "daily") return openDaily(games, address, (await terms()).undo);
  if (address.page === "home") {
    if (await games.resume()) return;
    await settled;
    return dealAnyGame(games, preferences);
  }
  const { suits, number } = address;
  const here = games.kept().find((save) => {
    return save.game.suits === suits && save.game.number === number && lineOf(save).length > 0;
  });
  const { relaxed, undo } = here?.game ?? (await terms());
  await games.start({ kind: "numbered", suits, number, relaxed, undo });
}
