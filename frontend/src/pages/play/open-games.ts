/** The list of open games, and the choice between two that can't both be open. */

import { ask, confirmed } from "../../lib/dialogs.ts";
import { byId, create, setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { opening } from "../../model/position.ts";
import { NetworkError } from "../../net/api.ts";
import { failureText } from "../../net/failures.ts";
import type { Games, Host } from "../../net/games.ts";
import { isConfirmed } from "../../net/saves.ts";
import { drawColumns, type Summary, showSummary, summaryOf } from "./game-summary.ts";
import { mayResign } from "./resigning.ts";

export const choose: Host["choose"] = async (open) => {
  showSummary(byId("kept-game"), open);
  const fresh = byId("asked-game");
  fresh.querySelector("svg")?.remove();
  drawColumns(
    fresh,
    opening().columns.map(({ cards }) => ({ down: cards.length, up: [] })),
  );
  return (await confirmed("confirm-resign")) ? "resign" : "continue";
};

function showRows(games: Games, list: readonly Summary[], resignable: boolean): void {
  const rows = byId("open-games-list");
  rows.replaceChildren();
  for (const game of list) {
    const row = create("li", "", rows);
    const here = game.id === games.session?.game.id;
    const link = create("a", "summary", row);
    showSummary(link, game);
    link.href = `/games/${game.id}`;
    if (here) {
      link.ariaCurrent = "true";
      create("span", "badge", link.querySelector("strong") ?? link).textContent = gettext("Here");
    }
    if (!resignable || game.held) continue;
    const resign = create("button", "quiet small", row);
    resign.textContent = gettext("Resign");
    resign.addEventListener("click", async () => {
      if (!(await mayResign(game))) return;
      await games.resign(game).then(() => fill(games), showFailure);
    });
  }
  setText(byId("open-games-note"), list.length ? "" : gettext("No game is open."));
}

function showFailure(error: unknown): void {
  setText(byId("open-games-note"), failureText(error));
}

/** What this browser keeps shows at once, and then the server's list, a page at a time. */
async function fill(games: Games): Promise<void> {
  showRows(games, games.kept().map(summaryOf), false);
  const stored: Summary[] = [];
  try {
    for (let query: string | undefined = ""; query !== undefined; ) {
      const { results, next } = await games.stored(query);
      stored.push(...results);
      query = next ? new URL(next).search : undefined;
    }
  } catch (error) {
    if (!(error instanceof NetworkError)) return showFailure(error);
    return setText(
      byId("open-games-note"),
      gettext("With no network, only the games that this device keeps are listed."),
    );
  }
  const unsent = games.kept().filter((save) => !isConfirmed(save));
  const others = stored.filter(({ id }) => !unsent.some((save) => save.game.id === id));
  showRows(games, [...unsent.map(summaryOf), ...others], true);
}

export async function listOpenGames(games: Games): Promise<void> {
  await Promise.all([ask("open-games"), fill(games)]);
}
