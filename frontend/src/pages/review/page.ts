/** The review page: a replay at once, and the worker's findings when they come. */

import { Chances } from "../../charts/chances.ts";
import { copyText } from "../../lib/clipboard.ts";
import { byId, embedded, prefersReducedMotion, setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { api } from "../../net/api.ts";
import { failureText } from "../../net/failures.ts";
import type { Game } from "../../net/types.ts";
import { mountReplay, tablesOf } from "../../table/replay.ts";
import {
  type Analysis,
  type Findings,
  fetchAnalysis,
  isComplete,
  type ReviewedGame,
} from "./analysis.ts";
import { costliest, showDecisions } from "./decisions.ts";
import { Playback } from "./playback.ts";
import { describeFinding, describePlace, labelFully } from "./words.ts";

export function openReview(): void {
  const game = embedded<ReviewedGame>("recording");
  const replay = mountReplay(byId("replay"), game);
  const tables = tablesOf(game);
  let known: Findings = {};
  let browsed = Boolean(location.hash);

  const playback = new Playback((at) => {
    browsed = true;
    show(at);
  });

  const chart = game.revealed ? new Chances(byId("chart"), (at) => playback.goTo(at)) : null;

  function show(at: number, arrow = game.moves[at] ?? known.best?.[at]): void {
    replay.show(at, arrow);
    chart?.point(at);
    setText(byId("caption"), describePlace(at, game.moves, tables, known));
    if (game.revealed) byId<HTMLAnchorElement>("explore").hash = String(at);
  }

  function bringIntoView(at: number, arrow?: string): void {
    playback.goTo(at);
    if (arrow) show(at, arrow);
    showBoard();
  }

  function take(found: Findings): boolean {
    const before = known;
    known = found;
    progress.value = found.progress ?? 1;
    if (Object.keys(found).length === Object.keys(before).length) return false;
    byId("chart-panel").hidden = !found.chances || game.moves.length === 0;
    if (found.chances) chart?.draw(found);
    if (found.decisions?.length && !before.decisions) {
      showDecisions(found.decisions, tables, bringIntoView);
      const accuracy = Math.round(found.accuracy ?? 0);
      setText(byId("accuracy"), gettext("Accuracy %(accuracy)s", { accuracy }));
    }
    if (isComplete(found)) showVerdict(found);
    else show(playback.at);
    return false;
  }

  function showVerdict(found: Analysis): void {
    const [headline, explanation] = describeFinding(found, tables);
    setText(byId("finding"), headline);
    setText(byId("explanation"), explanation);
    byId("explanation").hidden = false;
    byId("winning-line").hidden = !found.winning_line;
    // With no mistake to practise, the win takes the place of the one main action.
    if (byId("learn").hidden) {
      byId("winning-line").className = "button primary";
      byId("learn").after(byId("winning-line"));
    }

    const turn = found.turning_point;
    if (turn) {
      byId("choices").hidden = false;
      for (const choice of ["played", "kept"] as const) {
        setText(byId(choice), labelFully(tables, turn.at, turn[choice]));
        byId(`show-${choice}`).addEventListener("click", () =>
          bringIntoView(turn.at, turn[choice]),
        );
      }
    }
    const telling =
      costliest(found.decisions)[0]?.at ??
      turn?.at ??
      (found.needed.at(-1) ? game.moves.length : 0);
    if (browsed) show(playback.at);
    else playback.goTo(telling);
  }

  if (browsed) playback.goTo(Number(location.hash.slice(1)) || 0);
  else show(0);
  if (!game.revealed) return;

  // Only once the finger lifts, or the chart would slide from under it.
  byId("chart").addEventListener("pointerup", showBoard);
  for (const id of ["back", "autoplay", "forward"]) byId(id).addEventListener("click", showBoard);
  byId("retry").addEventListener("click", () => {
    api<Game>("POST", `/games/${game.id}/practice`, { at: playback.at })
      .then(({ id }) => location.assign(`/games/${id}`))
      .catch(showTrouble);
  });
  byId("share").addEventListener("click", async () => {
    history.replaceState(null, "", `#${playback.at}`);
    const copied = await copyText(location.href);
    setText(byId("share"), copied ? gettext("Link copied") : gettext("Copy this page’s address"));
  });

  const progress = byId<HTMLProgressElement>("progress");
  fetchAnalysis(game.id, take)
    .catch(showTrouble)
    .finally(() => progress.remove());
}

function showBoard(): void {
  byId("replay").scrollIntoView({
    block: "nearest",
    behavior: prefersReducedMotion() ? "auto" : "smooth",
  });
}

function showTrouble(error: unknown): void {
  setText(byId("trouble"), failureText(error));
  byId("trouble").hidden = false;
}
