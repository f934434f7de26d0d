import { byId, create, setText } from "../../lib/dom.ts";
import { gettext, ngettext } from "../../lib/i18n.ts";
import { clockText } from "../../lib/time.ts";
import { score } from "../../model/history.ts";
import { request } from "../../net/api.ts";
import { failureText } from "../../net/failures.ts";
import { rulesOf } from "../../net/kinds.ts";
import type { Session } from "../../net/session.ts";
import type { Api, Game } from "../../net/types.ts";
import { gameTitle, parText } from "./hud.ts";

function honours(result: Api["Outcome"], game: Game): string[] {
  const { win_streak: wins, daily_streak: days, rank } = result;
  return [
    result.new_best_score && gettext("New best score"),
    result.new_best_time && gettext("New best time"),
    rank && gettext("Rank %(rank)s", { rank }),
    rulesOf(game).win_streak &&
      wins &&
      ngettext("%(count)s win in a row", "%(count)s wins in a row", wins),
    result.on_time && days && ngettext("%(count)s-day streak", "%(count)s-day streak", days),
    result.pure && gettext("Pure"),
    // A first win reaches several, and the player's scores list them all.
    ...(result.milestones ?? []).slice(0, 2),
  ].filter((honour) => typeof honour === "string");
}

function note({ confirmed, save, game, status }: Session): string {
  // A lost daily's review waits, since it shows the cards.
  if (status !== "won")
    return game.date ? "" : gettext("The review shows how long it could still be won.");
  if (!confirmed) return gettext("This win is kept here, and counts once it reaches the server.");
  if (!rulesOf(game).counted) return gettext("Practice changes no record.");
  if (save.offline) return gettext("Played offline, so it sets no time record.");
  return game.hinted ? gettext("Won with hints, so it sets no personal best.") : "";
}

/** Fills the end-of-game dialog with what this browser knows. */
export function showOutcome(session: Session): void {
  const { game, history, confirmed } = session;
  setText(
    byId("outcome-title"),
    session.status === "won" && byId("outcome").dataset.struck !== game.id
      ? gettext("You won")
      : gettext("Game over"),
  );
  setText(byId("outcome-game"), gameTitle(game));
  setText(byId("outcome-score"), String(score(history)));
  setText(byId("outcome-time"), clockText(session.clock.seconds));
  setText(byId("outcome-moves"), String(history.moveCount));
  setText(byId("outcome-par"), parText(game));
  setText(byId("outcome-note"), note(session));
  const link = (id: string, href: string, offered: boolean): void => {
    Object.assign(byId(id), { href, hidden: !(offered && confirmed) });
  };
  link(
    "outcome-review",
    `/games/${game.id}/review`,
    (history.moveCount > 0 && rulesOf(game).watchable) ||
      byId("outcome").dataset.review === game.id,
  );
  link(
    "outcome-challenge",
    `/games/${game.id}/challenge`,
    rulesOf(game).passable && history.moveCount > 0,
  );
  link("outcome-daily", `/daily/${game.date}?suits=${game.suits}`, game.date !== null);
}

export function clearHonours(): void {
  for (const id of ["outcome-honours", "outcome-verdict"]) byId(id).replaceChildren();
  byId("outcome-next").hidden = true;
}

/** Adds what a win did for the player's records, and after any game what to play next. */
export async function showHonours({ game, status }: Session): Promise<void> {
  try {
    const { data } = await request<Api["Outcome"]>("GET", `/games/${game.id}/result`);
    byId("outcome-review").hidden = !data.review;
    byId("outcome").dataset.review = data.review ? game.id : "";
    const list = byId("outcome-honours");
    for (const honour of data.struck || status !== "won" ? [] : honours(data, game))
      create("li", "badge gold", list).textContent = honour;
    const { text: textContent, url: href } = data.next;
    Object.assign(byId("outcome-next"), { textContent, href, hidden: false });
    if (data.struck) {
      const words = gettext(
        "The people who run the site have struck this win, so it counts as lost.",
      );
      setText(byId("outcome-verdict"), words);
      byId("outcome").dataset.struck = game.id;
      setText(byId("outcome-title"), gettext("Game over"));
    } else if (data.too_fast) {
      const words = gettext("Faster than hands can play, so it stays off the public boards.");
      setText(byId("outcome-verdict"), words);
    }
  } catch (error) {
    setText(byId("outcome-verdict"), failureText(error));
  }
}
