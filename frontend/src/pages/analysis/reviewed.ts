/** The analysis table for a reviewed game. The address says where to begin, and what to show. */

import { byId, embedded, setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { type Forward, parseLine, writeLine } from "../../model/moves.ts";
import type { Table } from "../../model/position.ts";
import { failureText } from "../../net/failures.ts";
import { outbox } from "../../net/outbox.ts";
import { say } from "../../table/messages.ts";
import { listStepsInNote, type Step } from "../../table/plan-steps.ts";
import { tablesOf } from "../../table/replay.ts";
import type { Sandbox } from "../../table/sandbox.ts";
import { type Decision, fetchAnalysis, type ReviewedGame } from "../review/analysis.ts";
import { exercises } from "../review/decisions.ts";
import type { Analyst } from "./analyst.ts";
import { Practice } from "./mistakes.ts";

/** Plays a line, and offers to go on with it, or to begin it again, whenever it is stopped. */
function watch(sandbox: Sandbox, line: readonly Forward[], ending: string, steps?: Step[]): void {
  const playOn = async (): Promise<void> => {
    const made = sandbox.line.length;
    if (made >= line.length || writeLine(line.slice(0, made)) !== writeLine(sandbox.line))
      sandbox.goTo([]);
    sandbox.hand.putDown();
    if (await sandbox.playOut(line.slice(sandbox.line.length)))
      say(ending, [], steps && listStepsInNote(steps));
  };
  byId("watch").hidden = false;
  byId("watch").onclick = playOn;
  void playOn();
}

/** Sets a game's mistakes in turn, from the one at `at`. */
function learn(
  sandbox: Sandbox,
  analyst: Analyst,
  game: ReviewedGame,
  mistakes: Decision[],
  at: number,
): void {
  const done = Math.max(
    0,
    mistakes.findIndex((each) => each.at === at),
  );
  const [mistake, next] = mistakes.slice(done);
  const start = mistake && tablesOf(game)[mistake.at];
  const review = { label: gettext("Back to the review"), act: () => location.assign("review") };
  if (!mistake || !start) {
    say(gettext("No mistake with a short answer was found."), [review]);
    return;
  }
  history.replaceState(history.state, "", `#learn${mistake.at}`);
  const subtitle = gettext("Mistake %(number)s of %(count)s", {
    number: done + 1,
    count: mistakes.length,
  });
  const onward = next
    ? {
        label: gettext("Next mistake"),
        act: () => learn(sandbox, analyst, game, mistakes, next.at),
      }
    : review;
  new Practice(sandbox, analyst, { mistake, start, subtitle, onward });
}

/** Sets one mistake from the queue that spans a player's games. */
function practiseQueued(sandbox: Sandbox, analyst: Analyst, game: ReviewedGame): void {
  const mistake = embedded<Decision>("queued");
  const goOn = async (): Promise<void> => {
    await outbox.patiently(outbox.flush());
    location.replace(`/records/practice/next?after=${game.id}:${mistake.at}`);
  };
  new Practice(sandbox, analyst, {
    mistake,
    start: tablesOf(game)[mistake.at] as Table,
    subtitle: gettext("From move %(number)s", { number: mistake.at + 1 }),
    onward: { label: gettext("Next mistake"), act: () => void goOn() },
    report: (solved) =>
      void outbox.send("POST", `/games/${game.id}/mistakes/${mistake.at}`, { solved }),
  });
}

async function follow(sandbox: Sandbox, analyst: Analyst, game: ReviewedGame): Promise<void> {
  const [, what, place] = /^#([a-z]*)(\d*)/.exec(location.hash) ?? [];
  const tables = tablesOf(game);
  const lay = (at: number): void => {
    setText(byId("rules"), gettext("From move %(number)s", { number: at + 1 }));
    sandbox.lay(tables[at] ?? tables[0]);
  };
  sandbox.terms = { tapMoves: true };
  sandbox.onChange = () => void analyst.update(false);
  if (what !== "learn") lay(Math.min(Number(place ?? 0), game.moves.length));
  if (!what) return;
  const needed = what === "win" ? "winning_line" : "decisions";
  const found = await fetchAnalysis(game.id, (sofar) => needed in sofar);
  const decision = found.decisions?.find(({ at }) => at === Number(place));
  if (what === "learn") {
    learn(sandbox, analyst, game, exercises(found.decisions ?? []), place ? Number(place) : -1);
  } else if (what === "win" && found.winning_line) {
    lay(found.winning_line.at);
    watch(sandbox, parseLine(found.winning_line.moves), gettext("Won."));
  } else if (decision) {
    const ending = gettext("That is the end of the better plan.");
    watch(sandbox, parseLine(decision.better), ending, decision.steps);
  }
}

export function analyseReviewed(sandbox: Sandbox, analyst: Analyst, game: ReviewedGame): void {
  analyst.suits = game.suits;
  addEventListener("hashchange", () => location.reload());
  if (document.getElementById("queued")) practiseQueued(sandbox, analyst, game);
  else follow(sandbox, analyst, game).catch((error) => say(failureText(error), []));
}
