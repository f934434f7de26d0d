/** The review page: a replay at once, and the worker's findings when they come. */

import { copyText } from "../../lib/clipboard.ts";
import { byId, embedded, setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { api } from "../../net/api.ts";
import type { Game } from "../../net/types.ts";
import { mountReplay, type Recording } from "../../table/replay.ts";
import { type Analysis, fetchAnalysis } from "./analysis.ts";
import { drawChart } from "./chart.ts";
import { Playback } from "./playback.ts";
import { describeFinding, describePlace } from "./words.ts";

interface ReviewedGame extends Recording {
  id: string;
  moves: string[];
  par: number | null;
  /** Whether this viewer may see every card, which the findings and practice depend on. */
  revealed: boolean;
}

export function openReview(): void {
  const game = embedded<ReviewedGame>("recording");
  const replay = mountReplay(byId("replay"), game);
  let analysis: Analysis | null = null;
  let moveCursor = (_at: number): void => {};
  let browsed = Boolean(location.hash);

  const playback = new Playback((at) => {
    browsed = true;
    show(at);
  });

  function show(at: number, arrow = game.moves[at] ?? analysis?.best[at]): void {
    replay.show(at, arrow);
    moveCursor(at);
    setText(byId("caption"), describePlace(at, game.moves, analysis));
  }

  function showFindings(found: Analysis): void {
    analysis = found;
    const [headline, explanation] = describeFinding(found);
    setText(byId("finding"), headline);
    setText(byId("explanation"), explanation);
    byId("explanation").hidden = false;
    byId("chart-panel").hidden = game.moves.length === 0;
    moveCursor = drawChart(byId("chart"), found, game.par, (at) => playback.goTo(at));

    const turn = found.turning_point;
    if (turn) {
      byId("choices").hidden = false;
      byId("show-played").addEventListener("click", () => playback.goTo(turn.at));
      byId("show-kept").addEventListener("click", () => {
        playback.goTo(turn.at);
        show(turn.at, turn.kept);
      });
    }
    const telling = turn?.at ?? (found.needed.at(-1) ? game.moves.length : 0);
    if (browsed) show(playback.at);
    else playback.goTo(telling);
  }

  if (browsed) playback.goTo(Number(location.hash.slice(1)) || 0);
  else show(0);
  if (!game.revealed) return;

  byId("retry").addEventListener("click", () => {
    api<Game>("POST", `/games/${game.id}/practice`, { at: playback.at, replace: false })
      .then(({ id }) => location.assign(`/games/${id}`))
      .catch(showTrouble);
  });
  byId("share").addEventListener("click", async () => {
    history.replaceState(null, "", `#${playback.at}`);
    const copied = await copyText(location.href);
    setText(byId("share"), copied ? gettext("Link copied") : gettext("Copy this page’s address"));
  });

  const progress = byId<HTMLProgressElement>("progress");
  fetchAnalysis(game.id, (share) => (progress.value = share))
    .then(showFindings, showTrouble)
    .finally(() => progress.remove());
}

function showTrouble(error: Error): void {
  setText(byId("trouble"), error.message);
  byId("trouble").hidden = false;
}
