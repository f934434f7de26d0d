/** Above an entrant's cards: their place, their nearest rivals and the time left. Then the next round. */

import "../rivals/icons.css";
import "../rivals/lanes.css";
import "./events.css";
import { Countdown } from "../../lib/clock.ts";
import { closeDialogs } from "../../lib/dialogs.ts";
import { byId, create, setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { clockText } from "../../lib/time.ts";
import { request } from "../../net/api.ts";
import { follow } from "../../net/follow.ts";
import type { Api } from "../../net/types.ts";
import { wireButtons } from "../rivals/api-buttons.ts";
import { setUpResigning } from "../rivals/resigning.ts";

/** A table waits this long for each hundred entrants, so a larger field asks no more in all. */
const ASK_SECONDS = 10;

const list = byId("neighbours");
const ownRound = Number(list.dataset.round);
const dialog = byId<HTMLDialogElement>("round-closed");
let askEvery = ASK_SECONDS;
let counting = true;

// The countdown says when to ask again, since a timer stands still while a phone sleeps.
const countdown = new Countdown((left) => {
  setText(byId(dialog.open ? "next-in" : "time-left"), clockText(left));
  if (left === 0) following.refresh();
});

function showNeighbours({ results, me }: Api["Rivals"]): void {
  list.replaceChildren();
  for (const { place, display_name: name, entrant } of results) {
    const row = create("li", entrant === me ? "me" : "", list);
    create("b", "", row).textContent = String(place);
    create("bdi", "", row).textContent = name;
  }
}

function whatNext({ state, round: number }: Api["Rivals"]): string {
  if (state === "cancelled") return gettext("This event was cancelled.");
  if (number === null) return gettext("This event is over.");
  if (state === "open") return gettext("Round %(number)s is open.", { number });
  return gettext("Round %(number)s is next.", { number });
}

function showClosed(event: Api["Rivals"]): void {
  const play = byId("play-next");
  const wasOffered = !play.hidden;
  setText(byId("time-left"), clockText(0));
  setText(byId("what-next"), whatNext(event));
  setText(play, gettext("Play round %(number)s", { number: event.round ?? "" }));
  play.hidden = event.state !== "open";
  byId("next-in").hidden = event.state !== "break";
  if (!dialog.open) {
    closeDialogs();
    dialog.showModal();
  }
  if (!play.hidden && !wasOffered) play.focus();
}

async function refresh(): Promise<void> {
  const { data } = await request<Api["Rivals"]>("GET", `/events/${list.dataset.event}/rivals`);
  if (data.removed) return location.reload();
  askEvery = ASK_SECONDS * Math.ceil(data.entrants / 100);
  showNeighbours(data);
  if (data.state !== "open" || data.round !== ownRound) showClosed(data);
  counting = data.changes_in !== null;
  if (data.changes_in === null) countdown.stop();
  else countdown.set(data.changes_in);
}

const following = follow({
  topic: list.dataset.event,
  refreshOn: ["event"],
  refresh,
  pollSeconds: 3600,
  dueIn: () => (counting ? Math.min(askEvery, countdown.left) : null),
});
// It stays, since behind it there is only a game that has ended.
dialog.addEventListener("close", () => dialog.showModal());
countdown.set(Number(list.dataset.changesIn));
wireButtons(following.refresh);
setUpResigning();
