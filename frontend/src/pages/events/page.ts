/** An event's own page and its screen for the room. Both show the state that the server names. */

import "../rivals/icons.css";
import "../rivals/pages.css";
import "./events.css";
import { Countdown } from "../../lib/clock.ts";
import { setText } from "../../lib/dom.ts";
import { ngettext } from "../../lib/i18n.ts";
import { redraw } from "../../lib/redraw.ts";
import { clockText } from "../../lib/time.ts";
import { becomeGuest } from "../../net/api.ts";
import { follow, type Subscription } from "../../net/follow.ts";
import { showOwnDate } from "../records/zone.ts";
import { wireButtons } from "../rivals/api-buttons.ts";

const DAY_SECONDS = 24 * 3600;
/** Within this long of a round's opening or closing, the order is worth watching. */
const BUSY_SECONDS = 2 * 3600;

const findTimer = () => document.querySelector<HTMLElement>("[data-changes-in]");

function showTimeLeft(left: number): void {
  const days = Math.floor(left / DAY_SECONDS);
  const text = days > 1 ? ngettext("%(count)s day", "%(count)s days", days) : clockText(left);
  const timer = findTimer();
  if (timer) setText(timer, text);
}

async function followEvent(page: HTMLElement): Promise<void> {
  let following: Subscription | undefined;
  // The countdown says when to ask again, since a timer stands still while a phone sleeps.
  const countdown = new Countdown((left) => {
    showTimeLeft(left);
    if (left === 0) following?.refresh();
  });

  const readTimer = (): void => {
    const timer = findTimer();
    if (timer) countdown.set(Number(timer.dataset.changesIn));
    else countdown.stop();
  };

  const dueIn = (): number | null => {
    const timer = findTimer();
    if (!timer) return null;
    const slower = Number(timer.dataset.slower);
    return countdown.left < BUSY_SECONDS ? Math.min(countdown.left, 5 * slower) : 60;
  };

  // Only a player can have a stream, which is what brings the organiser's changes at once.
  const start = (streaming: boolean): void => {
    following?.stop();
    const stream = streaming ? { topic: page.dataset.event, refreshOn: ["event"] } : {};
    following = follow({ ...stream, refresh: () => redraw().then(readTimer), dueIn });
  };

  let signedIn = "signedIn" in page.dataset;
  readTimer();
  start(signedIn);
  wireButtons(() => {
    if (!signedIn) start(true);
    signedIn = true;
    following?.refresh();
  });
  if (!signedIn && page.dataset.page === "screen") {
    await becomeGuest().then(
      () => start(true),
      () => {},
    );
  }
}

const page = document.getElementById("page");
if (page) {
  if (page.dataset.visitorZone) showOwnDate(page.dataset.visitorZone);
  void followEvent(page);
}
