/** Follows a race: its lanes, its clock, and the moments at which the clock alone changes it. */

import { setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { clockText } from "../../lib/time.ts";
import { Clock } from "../../net/clock.ts";
import { listen, type Subscription } from "../../net/live.ts";
import type { Api, Progress } from "../../net/types.ts";
import { Lane } from "../rivals/lanes.ts";

const LAST_SECONDS = 30;
const TICK_MS = 200;

const LEVELS = {
  beginner: gettext("Beginner"),
  regular: gettext("Regular"),
  expert: gettext("Expert"),
  oracle: gettext("Oracle"),
};

function nameOf({ display_name: player, computer }: Api["Seat"]): string {
  return computer === "oracle" ? gettext("%(player)s, who knows the cards", { player }) : player;
}

export function followRace(
  first: Api["Race"],
  fetchRace: () => Promise<Api["Race"]>,
  hasLane: (seat: Api["Seat"]) => boolean,
): Subscription {
  const lanes = new Map<number, Lane>();
  for (const [tint, seat] of first.players.entries()) {
    const kind = seat.computer ? "computer" : "player";
    if (hasLane(seat)) lanes.set(seat.seat, new Lane(nameOf(seat), tint, kind));
  }
  const clock = new Clock();
  let timer = 0;

  const show = (race: Api["Race"]): void => {
    for (const seat of race.players) {
      lanes.get(seat.seat)?.rename(nameOf(seat), seat.computer ? LEVELS[seat.computer] : "");
      lanes.get(seat.seat)?.advance(seat);
      if (seat.resigned) lanes.get(seat.seat)?.end(gettext("Resigned"));
    }
    clock.set(race.status !== "finished", race.seconds ?? 0);
    showClocks(clock.seconds, race.minutes);
    clearTimeout(timer);
    if (race.refresh_in !== null) timer = window.setTimeout(live.refresh, race.refresh_in * 1000);
  };

  const live = listen({
    topic: first.id,
    refreshOn: ["race"],
    events: {
      progress: (news: Progress & { seat: number }) => lanes.get(news.seat)?.advance(news),
    },
    refresh: async () => show(await fetchRace()),
    pollSeconds: first.status === "finished" ? 10 : 2,
    // Whoever has gone to another tab to send the link must not miss the start.
    pollWhileHidden: first.status === "lobby" || first.status === "countdown",
  });
  show(first);
  setInterval(() => showClocks(clock.seconds, first.minutes), TICK_MS);
  return live;
}

function showClocks(seconds: number, minutes = 0): void {
  const countdown = document.getElementById("countdown");
  if (countdown) {
    const text = seconds < 0 ? String(Math.ceil(-seconds)) : gettext("Go");
    setText(countdown, text);
    document.title = gettext("%(count)s · The race is starting", { count: text });
  }
  const timeLeft = document.getElementById("time-left");
  if (timeLeft) {
    const left = Math.max(0, Math.ceil(minutes * 60 - seconds));
    setText(timeLeft, clockText(left));
    timeLeft.classList.toggle("short", left <= LAST_SECONDS);
  }
}
