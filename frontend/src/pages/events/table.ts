/** Above an entrant's cards: their place, their nearest rivals and the time that is left. */

import "../rivals/icons.css";
import "../rivals/lanes.css";
import "./events.css";
import { Countdown } from "../../lib/clock.ts";
import { byId, create, setText } from "../../lib/dom.ts";
import { clockText } from "../../lib/time.ts";
import { request } from "../../net/api.ts";
import { follow } from "../../net/follow.ts";
import type { Api } from "../../net/types.ts";
import { setUpResigning } from "../rivals/resigning.ts";

/** A table waits this long for each hundred entrants, so a larger field asks no more in all. */
const ASK_SECONDS = 10;

const list = byId("neighbours");
const countdown = new Countdown((left) => setText(byId("time-left"), clockText(left)));
let wait = 0;
let won = false;

async function showRivals(): Promise<void> {
  const { data } = await request<Api["Rivals"]>("GET", `/events/${list.dataset.event}/rivals`);
  countdown.set(data.seconds_left);
  if (data.seconds_left === 0) {
    following.stop();
    // A winner is left to enjoy it, and goes on by the link.
    return won ? undefined : location.reload();
  }
  wait = Math.min(ASK_SECONDS * Math.ceil(data.entrants / 100), data.seconds_left);
  list.replaceChildren();
  for (const { place, display_name: name, entrant } of data.results) {
    const row = create("li", entrant === data.me ? "me" : "", list);
    create("b", "", row).textContent = String(place);
    create("bdi", "", row).textContent = name;
  }
}

document.addEventListener("spider:change", ({ detail }) => {
  won = detail.status === "won";
});
setUpResigning();
const following = follow({ refresh: showRivals, pollSeconds: 3600, dueIn: () => wait });
