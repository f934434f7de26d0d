import "../rivals/icons.css";
import "../rivals/lanes.css";
import { Clock } from "../../lib/clock.ts";
import { byId, embedded, setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { RUNS_TO_WIN } from "../../model/position.ts";
import type { Api } from "../../net/types.ts";
import { Lane } from "../rivals/lanes.ts";
import { setUpResigning } from "../rivals/resigning.ts";

const TICK_MS = 250;

const { sender_display_name: sender, game, ghost } = embedded<Api["Challenge"]>("challenge");
const lane = new Lane(gettext("%(name)s’s ghost", { name: sender }), 1, "ghost");
const clock = new Clock();

function showGhost(): void {
  const mark = ghost.findLast(({ seconds }) => seconds < clock.seconds) ?? ghost[0];
  if (!mark) return;
  lane.show(mark);
  if (mark === ghost.at(-1) && mark.runs < RUNS_TO_WIN) lane.end(gettext("Resigned"));
}

document.addEventListener("spider:change", ({ detail }) => {
  if (detail.id === game) clock.set(detail.running, detail.seconds);
});
setText(
  byId("confirm-restart-text"),
  gettext("This settles the challenge by how far you have come. The next attempt is only for fun."),
);
showGhost();
setInterval(showGhost, TICK_MS);
if (game) setUpResigning();
