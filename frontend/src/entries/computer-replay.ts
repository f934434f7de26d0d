import "../styles/together.css";
import { gettext } from "../i18n.ts";
import { embedded } from "../pages/together/page.ts";
import { byId, setText } from "../table/dom.ts";
import { mountReplay, type Recording } from "../table/replay.ts";

const MOVE_MS = 700;

const recording = embedded<Recording>("recording");
const replay = mountReplay(byId("replay"), recording);
const slider = byId<HTMLInputElement>("move");
const last = recording.moves.length;
let timer = 0;

function show(move: number): void {
  slider.valueAsNumber = move;
  replay.show(move, recording.moves[move]);
  setText(byId("move-number"), gettext("Move %(move)s of %(last)s", { move, last }));
  if (move === last) setPlaying(false);
}

function setPlaying(playing: boolean): void {
  clearInterval(timer);
  timer = playing ? window.setInterval(() => show(slider.valueAsNumber + 1), MOVE_MS) : 0;
  setText(byId("play"), playing ? gettext("Pause") : gettext("Play"));
}

slider.addEventListener("input", () => show(slider.valueAsNumber));
byId("play").addEventListener("click", () => {
  if (slider.valueAsNumber === last) show(0);
  setPlaying(!timer);
});
show(0);
