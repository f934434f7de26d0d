/** An event's own page and its screen for the room. Both ask the server again every few seconds. */

import "../rivals/icons.css";
import "../rivals/pages.css";
import "./events.css";
import { Countdown } from "../../lib/clock.ts";
import { byId, setText } from "../../lib/dom.ts";
import { ngettext } from "../../lib/i18n.ts";
import { redraw } from "../../lib/redraw.ts";
import { clockText } from "../../lib/time.ts";
import { follow } from "../../net/follow.ts";
import { showOwnDate } from "../records/zone.ts";
import { wireButtons } from "../rivals/api-buttons.ts";

const DAY_SECONDS = 24 * 3600;
/** Within this long of a round's opening or closing, the order is worth watching. */
const BUSY_SECONDS = 2 * 3600;

const findTimer = () => document.querySelector<HTMLElement>("[data-seconds]");

const countdown = new Countdown((left) => {
  const days = Math.floor(left / DAY_SECONDS);
  const text = days > 1 ? ngettext("%(count)s day", "%(count)s days", days) : clockText(left);
  const timer = findTimer();
  if (timer) setText(timer, text);
});

function readTimer(): void {
  countdown.set(Number(findTimer()?.dataset.seconds ?? 0));
}

function dueIn(): number | null {
  const timer = findTimer();
  if (!timer || countdown.left >= BUSY_SECONDS) return null;
  return Math.max(1, Math.min(countdown.left, 5 * Number(timer.dataset.slower)));
}

if (document.getElementById("page")) {
  const zone = byId("page").dataset.visitorZone;
  if (zone) showOwnDate(zone);
  readTimer();
  wireButtons(follow({ refresh: () => redraw().then(readTimer), pollSeconds: 60, dueIn }).refresh);
}
