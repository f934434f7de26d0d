/** What every page does about work that waits in this browser. */

import { hasUpload, isOwn, load, loadAll, noteAccount } from "./saves.ts";

async function send(): Promise<void> {
  const waiting = loadAll().filter((save) => isOwn(save) && hasUpload(save));
  if (waiting.length === 0) return;
  const outbox = new (await import("./outbox.ts")).Outbox();
  addEventListener("online", () => void outbox.flush());
  await outbox.flush();
  // The page was drawn before that game ended. One with a form is left, since it may be half filled.
  const ended = waiting.some(({ game }) => game.status !== (load(game.id)?.game ?? game).status);
  if (ended && !document.querySelector("main form[method=post]")) location.reload();
}

/** Takes the page's word on who is signed in, and sends what is theirs. */
export function sendWaitingWork(): void {
  // A page that Back brings from the cache may be from before a sign-in.
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (arrival?.type !== "back_forward") noteAccount(document.documentElement.dataset.account);
  // The table sends its own.
  if (!document.getElementById("table")) void send();
}
