/** A race's page for anyone who is not at its table. */

import { becomeGuest } from "../../net/api.ts";
import { byId, embedded } from "../../table/dom.ts";
import { redraw } from "../redraw.ts";
import { drawChart, type Measure } from "./chart.ts";
import { followRace } from "./following.ts";
import { wireButtons } from "./page.ts";
import type { Race } from "./types.ts";

function setUpChart({ players }: Race): void {
  const draw = (): void => {
    const chosen = byId("measure").querySelector<HTMLInputElement>(":checked");
    drawChart(byId("chart"), players, chosen?.value as Measure);
  };
  byId("measure").addEventListener("change", draw);
  new ResizeObserver(draw).observe(byId("chart"));
}

export async function setUpRoom(signedIn: boolean): Promise<void> {
  const race = embedded<Race>("race");
  if (race.status === "finished") setUpChart(race);
  if (race.status === "finished" && !signedIn) return;
  let refresh = (): void => {};
  wireButtons(() => refresh());
  // Only a player can have a stream. If this fails, the page polls.
  if (!signedIn) await becomeGuest().catch(() => {});
  const fetchRace = (): Promise<Race> => redraw().then(() => embedded<Race>("race"));
  ({ refresh } = followRace(race, fetchRace, () => race.status === "running"));
}
