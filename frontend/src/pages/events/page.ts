/** An event's own page and its screen for the room. Both ask the server again every few seconds. */

import "../rivals/icons.css";
import "../rivals/pages.css";
import "./events.css";
import { byId, setText } from "../../lib/dom.ts";
import { ngettext } from "../../lib/i18n.ts";
import { redraw } from "../../lib/redraw.ts";
import { clockText } from "../../lib/time.ts";
import { showOwnDate } from "../records/zone.ts";
import { wireButtons } from "../rivals/api-buttons.ts";

const DAY_SECONDS = 24 * 3600;
/** Within this long of a round's opening or closing, the order is worth watching. */
const BUSY_SECONDS = 2 * 3600;

let drawnAt = performance.now();
let drawing = false;

const findTimer = () => document.querySelector<HTMLElement>("[data-seconds]");

function showTimer(): number {
  const timer = findTimer();
  if (!timer) return Number.POSITIVE_INFINITY;
  const left = Math.max(0, Number(timer.dataset.seconds) - (performance.now() - drawnAt) / 1000);
  const days = Math.floor(left / DAY_SECONDS);
  setText(timer, days > 1 ? ngettext("%(count)s day", "%(count)s days", days) : clockText(left));
  return left;
}

async function refresh(): Promise<void> {
  drawing = true;
  // A failure leaves the page as it was until the next turn.
  await redraw().then(() => {
    drawnAt = performance.now();
    showTimer();
  }, console.warn);
  drawing = false;
}

if (document.getElementById("page")) {
  const zone = byId("page").dataset.visitorZone;
  if (zone) showOwnDate(zone);
  wireButtons(refresh);
  showTimer();
  let askedAt = drawnAt;
  setInterval(() => {
    const left = showTimer();
    const busyWait = 5000 * Number(findTimer()?.dataset.slower);
    const wait = left === 0 ? 1000 : left < BUSY_SECONDS ? busyWait : 60_000;
    if (drawing || document.hidden || performance.now() - askedAt < wait) return;
    askedAt = performance.now();
    void refresh();
  }, 500);
}
