import { byId } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { request } from "../../net/api.ts";
import { signedIn } from "../../net/owner.ts";
import type { Preferences } from "../../net/preferences.ts";
import type { Api } from "../../net/types.ts";
import { say } from "../../table/messages.ts";
import type { Play } from "./play.ts";

async function knowsTheRules(): Promise<boolean> {
  if (signedIn() === undefined) return false;
  const progress = await request<Api["PuzzleProgress"]>("GET", "/me/puzzles").catch(() => null);
  return !!progress?.data.knows_rules;
}

/** Once for each player, before the first move of a game: the aim, one tap and the lessons. */
export async function welcome(play: Play, preferences: Preferences): Promise<void> {
  if (!preferences.has("tap")) await preferences.sync();
  const taught = !preferences.has("tap") && (await knowsTheRules());
  const idle = play.session?.history.moveCount === 0 && !play.hand.held && byId("message").hidden;
  // Offline, the account may hold a choice that this browser has yet to hear of.
  if (preferences.has("tap") || !idle || !navigator.onLine) return;
  preferences.set({ tap: "select" });
  const accept = (): void => {
    preferences.set({ tap: "move" });
    say(gettext("A tap now moves cards. Drag them to choose another place."));
  };
  const oneTap = { label: gettext("Use one tap"), act: accept };
  if (taught) return say(gettext("Shall one tap move a card for you?"), [oneTap]);
  say(
    gettext(
      "Move cards onto the next higher rank, to build each suit from king to ace. Shall one tap move a card for you?",
    ),
    [oneTap, { label: gettext("Teach me"), act: () => location.assign("/lessons/move") }],
  );
}
