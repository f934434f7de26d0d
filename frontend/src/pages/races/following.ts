/** Follows a race: its lanes, its clock, and the moments at which the clock alone changes it. */

import { Countdown } from "../../lib/clock.ts";
import { setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { clockText } from "../../lib/time.ts";
import { follow, type Subscription } from "../../net/follow.ts";
import type { Api, Progress } from "../../net/types.ts";
import { Lane } from "../rivals/lanes.ts";

const LAST_SECONDS = 30;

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
  const [toStart, toEnd] = [new Countdown(showStart), new Countdown(showTimeLeft)];
  let dueIn: number | null = null;

  const show = (race: Api["Race"]): void => {
    for (const seat of race.players) {
      lanes.get(seat.seat)?.rename(nameOf(seat), seat.computer ? LEVELS[seat.computer] : "");
      lanes.get(seat.seat)?.advance(seat);
      if (seat.resigned) lanes.get(seat.seat)?.end(gettext("Resigned"));
    }
    toStart.set(-(race.seconds ?? 0));
    toEnd.set(60 * (race.minutes ?? 0) - (race.seconds ?? 0));
    if (race.status === "finished") toEnd.stop();
    dueIn = race.refresh_in;
  };

  show(first);
  return follow({
    topic: first.id,
    refreshOn: ["race"],
    events: {
      progress: (news: Progress & { seat: number }) => lanes.get(news.seat)?.advance(news),
    },
    refresh: async () => show(await fetchRace()),
    pollSeconds: first.status === "finished" ? 10 : 2,
    // Whoever has gone to another tab to send the link must not miss the start.
    pollWhileHidden: first.status === "lobby" || first.status === "countdown",
    dueIn: () => dueIn,
  });
}

function showStart(left: number): void {
  const countdown = document.getElementById("countdown");
  if (!countdown) return;
  const text = left > 0 ? String(left) : gettext("Go");
  setText(countdown, text);
  document.title = gettext("%(count)s · The race is starting", { count: text });
}

function showTimeLeft(left: number): void {
  const timeLeft = document.getElementById("time-left");
  if (!timeLeft) return;
  setText(timeLeft, clockText(left));
  timeLeft.classList.toggle("short", left <= LAST_SECONDS);
}
