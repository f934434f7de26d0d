import { byId } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import type { Preferences } from "../../net/preferences.ts";
import { say } from "../../table/messages.ts";
import type { Play } from "./play.ts";

/** Once for each player, before the first move of a game: the aim, one tap and the lessons. */
export async function welcome(play: Play, preferences: Preferences): Promise<void> {
  if (!preferences.has("tap")) await preferences.sync();
  const idle = play.session?.history.moveCount === 0 && !play.hand.held && byId("message").hidden;
  // Offline, the account may hold a choice that this browser has yet to hear of.
  if (preferences.has("tap") || !idle || !navigator.onLine) return;
  preferences.set({ tap: "select" });
  const accept = (): void => {
    preferences.set({ tap: "move" });
    say(gettext("A tap now moves cards. Drag them to choose another place."));
  };
  say(
    gettext(
      "Move cards onto the next higher rank, to build each suit from king to ace. Shall one tap move a card for you?",
    ),
    [
      { label: gettext("Use one tap"), act: accept },
      { label: gettext("Teach me"), act: () => location.assign("/lessons/move") },
    ],
  );
}
