/** What every page does about work that waits in this browser. */

import { notePlayer } from "./identity.ts";
import { isOwn, noteSignedIn } from "./owner.ts";
import * as queue from "./queue.ts";
import { hasUpload, isConfirmed, load, loadAll } from "./saves.ts";

async function send(): Promise<void> {
  const waiting = loadAll().filter((save) => isOwn(save) && hasUpload(save));
  if (waiting.length === 0 && queue.waiting().length === 0) return;
  await (await import("./outbox.ts")).outbox.flush();
  if (document.getElementById("table")) return;
  // Only moves or a resignation can have ended a game since the page was drawn.
  const ended = waiting
    .filter((save) => !isConfirmed(save))
    .some(({ game }) => game.status !== (load(game.id)?.game ?? game).status);
  // A page with a form is left, since that may be half filled.
  if (ended && !document.querySelector("main form[method=post]")) location.reload();
}

/** Takes the page's word on who is signed in, and sends what is theirs. */
export function sendWaitingWork(): void {
  notePlayer();
  // A page that Back brings from the cache may be from before a sign-in.
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // A page from the offline cache names nobody.
  const { player } = document.documentElement.dataset;
  if (player !== undefined && arrival?.type !== "back_forward")
    noteSignedIn(player.split(" ").filter(Boolean).map(Number));
  queue.takeOverOldQueues();
  void send();
}
