import { gettext } from "../../lib/i18n.ts";
import { score } from "../../model/history.ts";
import { askWhoPlays } from "../../net/identity.ts";
import type { News, Session } from "../../net/session.ts";
import type { GameChange } from "../../table/events.ts";
import type { Offer } from "../../table/messages.ts";

/** What the player must be told of the server's answer, if anything. */
export function newsText(news: News): string | null {
  if (news.what === "moved-on") return gettext("This game has moved on elsewhere. Here it is now.");
  if (news.what === "owner-signed-out") {
    return gettext(
      "This game’s player isn’t signed in here. Sign in to go on; its moves are kept.",
    );
  }
  if (news.what === "kept-apart") {
    return gettext(
      "This game also went on elsewhere. Your moves here are kept as a game of their own, which ranks nowhere. Both are under Open games.",
    );
  }
  return news.what === "refused" ? news.reason : null;
}

/** With offers, even none, the words stay until the next move. */
export function offersFor({ what }: News): Offer[] | undefined {
  if (what === "owner-signed-out") return [{ label: gettext("Sign in"), act: askWhoPlays }];
  return what === "moved-on" ? undefined : [];
}

/** Lets the rest of the page know that the game has changed. */
export function dispatchChange({
  game,
  status,
  history,
  confirmed,
  clock,
  running,
}: Session): void {
  const detail: GameChange = {
    id: game.id,
    kind: game.kind,
    status,
    moves: history.moveCount,
    score: score(history),
    runs: history.position.runs.length,
    seconds: clock.seconds,
    running,
    confirmed,
  };
  document.dispatchEvent(new CustomEvent("spider:change", { detail }));
}
