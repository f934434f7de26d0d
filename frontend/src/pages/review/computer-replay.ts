import "./review.css";
import { byId, embedded, setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { mountReplay, type Recording } from "../../table/replay.ts";
import { Playback } from "./playback.ts";

const recording = embedded<Recording>("recording");
const replay = mountReplay(byId("replay"), recording);
const last = recording.moves.length;

new Playback((at) => {
  replay.show(at, recording.moves[at]);
  setText(byId("caption"), gettext("%(at)s of %(last)s moves played.", { at, last }));
}).goTo(0);
