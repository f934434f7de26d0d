/** The hub's three steps into a race. */

import { ask } from "../../lib/dialogs.ts";
import { byId, setText } from "../../lib/dom.ts";
import { sleep } from "../../lib/time.ts";
import { ApiError, api, isTemporary, request } from "../../net/api.ts";
import { failureText } from "../../net/failures.ts";
import { apiOnce } from "../../net/once.ts";
import type { Api } from "../../net/types.ts";
import { attempt } from "../rivals/api-buttons.ts";

/** Asking again is also how the server knows that we are still waiting. */
const SEEK_MS = 1500;

function enter(raceId: string): void {
  location.assign(`/races/${raceId}`);
}

async function raceComputer(suits: unknown, level: unknown): Promise<void> {
  const { id } = await apiOnce<Api["Race"]>("POST", "/races", { suits, computers: [level] });
  // With no deal ready, the lobby is the place to try again.
  await apiOnce("POST", `/races/${id}/start`).catch((error) => {
    if (!(error instanceof ApiError && error.code === "deal_not_ready")) throw error;
  });
  enter(id);
}

/** Resolves to a race, or to null once the player has closed the dialog. */
async function seekWhileOpen(suits: unknown, closed: Promise<unknown>): Promise<string | null> {
  while (byId<HTMLDialogElement>("seeking").open) {
    try {
      const seek = await api<Api["Seek"]>("POST", "/quick-match", { suits });
      if (seek.race) return seek.race;
      if (seek.offer_computer) showOffer(true);
      setText(byId("seeking-note"), "");
    } catch (error) {
      setText(byId("seeking-note"), failureText(error));
      if (!isTemporary(error)) await closed;
    }
    await Promise.race([closed, sleep(SEEK_MS)]);
  }
  return null;
}

function showOffer(shown: boolean): void {
  byId("nobody").hidden = !shown;
  byId("take-computer").hidden = !shown;
}

async function quickMatch(suits: unknown): Promise<void> {
  showOffer(false);
  const choice = ask("seeking");
  const race =
    (await seekWhileOpen(suits, choice)) ??
    (await request<Api["Seek"]>("DELETE", "/quick-match")).data.race;
  if (race) {
    byId<HTMLDialogElement>("seeking").close();
    enter(race);
  } else if ((await choice) === "computer") {
    await raceComputer(suits, "regular");
  }
}

function onSubmit(id: string, act: (fields: Record<string, unknown>) => Promise<void>): void {
  const form = byId<HTMLFormElement>(id);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void attempt(() => act(Object.fromEntries(new FormData(form))));
  });
}

/** Or an opponent who came in the next few seconds would get a match with nobody. */
function stopSeekingOnLeaving(): void {
  addEventListener("pagehide", () => {
    const dialog = byId<HTMLDialogElement>("seeking");
    if (!dialog.open) return;
    dialog.close();
    request("DELETE", "/quick-match").catch(() => {});
  });
}

export function setUpHub(): void {
  stopSeekingOnLeaving();
  onSubmit("quick-match", ({ suits }) => quickMatch(suits));
  onSubmit("against-computer", ({ suits, level }) => raceComputer(suits, level));
  onSubmit("new-race", async (rules) =>
    enter((await apiOnce<Api["Race"]>("POST", "/races", rules)).id),
  );
}
