/** Two games of one deal, stepped through together from the first move in which they differ. */

import { drawComparison } from "../../charts/comparison.ts";
import { byId, embedded, setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { mountReplay, type Recording } from "../../table/replay.ts";
import { Playback } from "../review/playback.ts";

interface Pair {
  cards: Recording["cards"];
  games: Omit<Recording, "cards">[];
  length: number;
  parted_at: number;
}

const moveCursor = drawComparison(byId("chart"), embedded("courses"));

function caption(at: number, { length, parted_at: parted }: Pair): string {
  if (parted === length) return gettext("You made the very same moves.");
  if (at === parted) return gettext("You parted here, at move %(move)s.", { move: at + 1 });
  return gettext("%(at)s of %(last)s moves played.", { at, last: length });
}

function stepThrough(pair: Pair): void {
  const replays = pair.games.map((game, side) =>
    mountReplay(byId(`board-${side}`), { ...game, cards: pair.cards }),
  );
  const playback = new Playback((at) => {
    for (const [side, { moves }] of pair.games.entries()) {
      replays[side]?.show(at, moves[at]);
      const undoes = moves[at] === "U" ? gettext("Next, an undo") : "";
      setText(byId(`state-${side}`), at >= moves.length ? gettext("Game over") : undoes);
    }
    moveCursor(at);
    setText(byId("caption"), caption(at, pair));
  });
  playback.goTo(pair.parted_at);
  byId("to-parting").addEventListener("click", () => playback.goTo(pair.parted_at));
}

if (document.getElementById("recording")) stepThrough(embedded<Pair>("recording"));
