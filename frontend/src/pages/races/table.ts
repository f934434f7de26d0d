import "../rivals/icons.css";
import "../rivals/lanes.css";
import { byId, embedded, setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { clockText } from "../../lib/time.ts";
import { RUNS_TO_WIN } from "../../model/position.ts";
import { request } from "../../net/api.ts";
import type { Api } from "../../net/types.ts";
import { setUpResigning } from "../rivals/resigning.ts";
import { followRace } from "./following.ts";

const first = embedded<Api["Race"]>("race");

function placeText(place: number | null, count: number): string {
  if (place === null) return gettext("The others are still playing.");
  if (place === 1) return gettext("You take first place.");
  return gettext("You take place %(place)s of %(count)s.", { place, count });
}

async function fetchRace(): Promise<Api["Race"]> {
  const { data: race } = await request<Api["Race"]>("GET", `/races/${first.id}`);
  const me = race.players.find((seat) => seat.me);
  // A winner is left to enjoy the cards' celebration, and goes on by the link.
  if (me?.runs === RUNS_TO_WIN) {
    const time = gettext(
      "The race’s clock, which was running before your first move, gives you %(time)s.",
      { time: clockText(me.seconds) },
    );
    setText(byId("race-place"), `${placeText(me.place, race.players.length)} ${time}`);
  } else if (race.status === "finished" || !me || me.resigned) {
    live.stop();
    location.reload();
  }
  return race;
}

const live = followRace(first, fetchRace, (seat) => !seat.me);
if (first.game) setUpResigning();
