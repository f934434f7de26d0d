/** Above an entrant's cards: their place, their nearest rivals and the time that is left. */

import "../rivals/icons.css";
import "../rivals/lanes.css";
import "./events.css";
import { byId, create, setText } from "../../lib/dom.ts";
import { clockText } from "../../lib/time.ts";
import { isTemporary, request } from "../../net/api.ts";
import type { Api } from "../../net/types.ts";
import { setUpResigning } from "../rivals/resigning.ts";

/** A table waits this long for each hundred entrants, so a larger field asks no more in all. */
const ASK_MS = 10_000;

const list = byId("neighbours");
let closesAt: number | null = null;
let won = false;

async function follow(): Promise<void> {
  let wait = ASK_MS;
  try {
    const { data } = await request<Api["Rivals"]>("GET", `/events/${list.dataset.event}/rivals`);
    // A winner is left to enjoy it, and goes on by the link.
    if (data.seconds_left === 0) return won ? undefined : location.reload();
    closesAt = performance.now() + 1000 * data.seconds_left;
    wait = Math.min(ASK_MS * Math.ceil(data.entrants / 100), 1000 * data.seconds_left);
    list.replaceChildren();
    for (const { place, display_name: name, entrant } of data.results) {
      const row = create("li", entrant === data.me ? "me" : "", list);
      create("b", "", row).textContent = String(place);
      create("bdi", "", row).textContent = name;
    }
  } catch (error) {
    if (!isTemporary(error)) throw error;
  }
  setTimeout(follow, wait);
}

document.addEventListener("spider:change", ({ detail }) => {
  won = detail.status === "won";
});
setInterval(() => {
  if (closesAt === null) return;
  setText(byId("time-left"), clockText(Math.max(0, closesAt - performance.now()) / 1000));
}, 250);
setUpResigning();
void follow();
