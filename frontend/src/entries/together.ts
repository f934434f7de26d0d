import "../charts/charts.css";
import "../pages/rivals/icons.css";
import "../pages/rivals/lanes.css";
import "../pages/rivals/pages.css";
import { byId } from "../lib/dom.ts";
import { redraw } from "../lib/redraw.ts";
import { follow } from "../net/follow.ts";
import { setUpHub } from "../pages/races/hub.ts";
import { setUpRoom } from "../pages/races/room.ts";
import { wireButtons } from "../pages/rivals/api-buttons.ts";

const { page = "", signedIn } = byId("page").dataset;

if (page.startsWith("race-")) void setUpRoom(signedIn !== undefined);
else wireButtons(redraw);

if (page === "hub") setUpHub();
if (page === "making") byId("make").click();
if (["hub", "sent"].includes(page) && signedIn !== undefined) {
  follow({ refreshOn: ["inbox", "races"], refresh: redraw });
}
