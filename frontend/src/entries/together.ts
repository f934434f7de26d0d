import "../styles/together-icons.css";
import "../styles/lanes.css";
import "../styles/together.css";
import { listen } from "../net/live.ts";
import { redraw } from "../pages/redraw.ts";
import { setUpHub } from "../pages/together/hub.ts";
import { wireButtons } from "../pages/together/page.ts";
import { setUpRoom } from "../pages/together/room.ts";
import { byId } from "../table/dom.ts";

const { page = "", signedIn } = byId("page").dataset;

if (page.startsWith("race-")) void setUpRoom(signedIn !== undefined);
else wireButtons(redraw);

if (page === "hub") setUpHub();
if (page === "making") byId("make").click();
if (["hub", "sent"].includes(page) && signedIn !== undefined) {
  listen({ nudges: ["inbox", "races"], refresh: redraw });
}
