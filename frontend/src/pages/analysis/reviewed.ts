/** The analysis table for a reviewed game. The address says where to begin, and what to show. */

import { byId, setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { type Forward, parseLine, writeLine } from "../../model/moves.ts";
import { failureText } from "../../net/failures.ts";
import { say } from "../../table/messages.ts";
import { tablesOf } from "../../table/replay.ts";
import type { Sandbox } from "../../table/sandbox.ts";
import { fetchAnalysis, type ReviewedGame } from "../review/analysis.ts";
import { costliest } from "../review/decisions.ts";
import type { Analyst } from "./analyst.ts";
import { setMistakes } from "./mistakes.ts";

/** Plays a line, and offers to go on with it, or to begin it again, whenever it is stopped. */
function watch(sandbox: Sandbox, line: readonly Forward[], ending: string): void {
  const playOn = async (): Promise<void> => {
    const made = sandbox.line.length;
    if (made >= line.length || writeLine(line.slice(0, made)) !== writeLine(sandbox.line))
      sandbox.goTo([]);
    sandbox.hand.putDown();
    if (await sandbox.playOut(line.slice(sandbox.line.length))) say(ending, []);
  };
  byId("watch").hidden = false;
  byId("watch").onclick = playOn;
  void playOn();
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
  lay(Math.min(Number(place ?? 0), game.moves.length));
  if (!what) return;
  const needed = what === "win" ? "winning_line" : "decisions";
  const found = await fetchAnalysis(game.id, (sofar) => needed in sofar);
  const decision = found.decisions?.find(({ at }) => at === Number(place));
  if (what === "learn") {
    setMistakes(sandbox, analyst, tables, costliest(found.decisions ?? []));
  } else if (what === "win" && found.winning_line) {
    lay(found.winning_line.at);
    watch(sandbox, parseLine(found.winning_line.moves), gettext("Won."));
  } else if (decision) {
    const ending = gettext("That is the end of the better plan.");
    watch(sandbox, parseLine(decision.better), `${ending} ${decision.words ?? ""}`);
  }
}

export function analyseReviewed(sandbox: Sandbox, analyst: Analyst, game: ReviewedGame): void {
  analyst.suits = game.suits;
  addEventListener("hashchange", () => location.reload());
  follow(sandbox, analyst, game).catch((error) => say(failureText(error), []));
}
