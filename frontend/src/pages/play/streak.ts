/** The streak that the game on the table can lengthen or end. */

import { byId } from "../../lib/dom.ts";
import { ngettext } from "../../lib/i18n.ts";
import { request } from "../../net/api.ts";
import { rulesOf } from "../../net/kinds.ts";
import type { Api, Game } from "../../net/types.ts";
import type { Play } from "./play.ts";

const DAY_MS = 86_400_000;

/** Yesterday's daily still counts if it was begun on its date. */
function isRecent(date: string, moves: number): boolean {
  const daysAgo = Math.floor((Date.now() - new Date(`${date}T00:00`).getTime()) / DAY_MS);
  return daysAgo < (moves > 0 ? 2 : 1);
}

async function streakText(game: Game): Promise<string> {
  if (game.apart || !(game.date ? isRecent(game.date, game.moves) : rulesOf(game).win_streak))
    return "";
  const { data } = await request<Api["Stats"]>("GET", "/me/stats");
  if (game.date) {
    const days = data.daily_streak.current;
    return days ? ngettext("%(count)s-day streak", "%(count)s-day streak", days) : "";
  }
  const record = data.records.find((it) => it.suits === game.suits && it.relaxed === game.relaxed);
  const wins = record?.win_streak;
  return wins ? ngettext("%(count)s win in a row", "%(count)s wins in a row", wins) : "";
}

export function watchStreak(play: Play): void {
  let asked = "";
  const show = (text: string): void => {
    Object.assign(byId("streak"), { textContent: text, hidden: !text });
  };
  document.addEventListener("spider:change", async ({ detail: { id, status, confirmed } }) => {
    const question = `${id} ${confirmed ? status : "playing"}`;
    if (question === asked || !play.session) return;
    if (!asked.startsWith(id)) show("");
    asked = question;
    // With no network, the table does without.
    const text = await streakText(play.session.game).catch(() => "");
    if (question === asked) show(text);
  });
}
