import "../pages/review/review.css";
import { gettext } from "../i18n.ts";
import { Transport } from "../pages/review/transport.ts";
import { byId, embedded, setText } from "../table/dom.ts";
import { mountReplay, type Recording } from "../table/replay.ts";

const recording = embedded<Recording>("recording");
const replay = mountReplay(byId("replay"), recording);
const last = recording.moves.length;

new Transport((at) => {
  replay.show(at, recording.moves[at]);
  setText(byId("caption"), gettext("%(at)s of %(last)s moves played.", { at, last }));
}).goTo(0);
