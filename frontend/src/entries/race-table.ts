import "../styles/together-icons.css";
import "../styles/lanes.css";
import { gettext } from "../i18n.ts";
import { request } from "../net/api.ts";
import { followRace } from "../pages/together/following.ts";
import { setUpResigning } from "../pages/together/resigning.ts";
import { ALL_RUNS, type Race } from "../pages/together/types.ts";
import { byId, embedded, setText } from "../table/dom.ts";

const first = embedded<Race>("race");

function placeText(place: number | null, count: number): string {
  if (place === null) return gettext("The others are still playing.");
  if (place === 1) return gettext("You take first place.");
  return gettext("You take place %(place)s of %(count)s.", { place, count });
}

async function fetchRace(): Promise<Race> {
  const { data: race } = await request<Race>("GET", `/races/${first.id}`);
  const me = race.players.find((seat) => seat.me);
  // A winner is left to enjoy the cards' celebration, and goes on by the link.
  if (me?.runs === ALL_RUNS) {
    setText(byId("race-place"), placeText(me.place, race.players.length));
  } else if (race.status === "finished" || !me || me.resigned) {
    live.stop();
    location.reload();
  }
  return race;
}

const live = followRace(first, fetchRace, (seat) => !seat.me);
if (first.game) setUpResigning(first.game);
