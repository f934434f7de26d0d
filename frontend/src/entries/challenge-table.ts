import "../styles/together-icons.css";
import "../styles/lanes.css";
import { gettext } from "../i18n.ts";
import { Clock } from "../net/clock.ts";
import { Lane } from "../pages/together/lanes.ts";
import { setUpResigning } from "../pages/together/resigning.ts";
import { ALL_RUNS, type Challenge } from "../pages/together/types.ts";
import { embedded } from "../table/dom.ts";

const TICK_MS = 250;

const { sender, game, ghost } = embedded<Challenge>("challenge");
const lane = new Lane(gettext("%(name)s’s ghost", { name: sender }), 1, "ghost");
const clock = new Clock();

function showGhost(): void {
  const mark = ghost.findLast(({ seconds }) => seconds < clock.seconds) ?? ghost[0];
  if (!mark) return;
  lane.show(mark);
  if (mark === ghost.at(-1) && mark.runs < ALL_RUNS) lane.end(gettext("Resigned"));
}

document.addEventListener("spider:change", ({ detail }) => {
  if (detail.id === game) clock.set(detail.running, detail.seconds);
});
showGhost();
setInterval(showGhost, TICK_MS);
setUpResigning(game);
