/** A race's page for anyone who is not at its table. */

import { whenSized } from "../../charts/plot.ts";
import { drawRace, type Measure } from "../../charts/race.ts";
import { byId, embedded } from "../../lib/dom.ts";
import { redraw } from "../../lib/redraw.ts";
import { becomeGuest } from "../../net/api.ts";
import type { Api } from "../../net/types.ts";
import { wireButtons } from "../rivals/api-buttons.ts";
import { followRace } from "./following.ts";

function setUpChart({ players }: Api["Race"]): void {
  const draw = (): void => {
    const chosen = byId("measure").querySelector<HTMLInputElement>(":checked");
    drawRace(byId("chart"), players, chosen?.value as Measure);
  };
  byId("measure").addEventListener("change", draw);
  whenSized(byId("chart"), draw);
}

export async function setUpRoom(signedIn: boolean): Promise<void> {
  const race = embedded<Api["Race"]>("race");
  if (race.status === "finished") setUpChart(race);
  if (race.status === "finished" && !signedIn) return;
  let refresh = (): void => {};
  wireButtons(() => refresh());
  // Only a player can have a stream. If this fails, the page polls.
  if (!signedIn) await becomeGuest().catch(() => {});
  const fetchRace = (): Promise<Api["Race"]> => redraw().then(() => embedded<Api["Race"]>("race"));
  ({ refresh } = followRace(race, fetchRace, () => race.status === "running"));
}
