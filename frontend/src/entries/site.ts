/** What every page does: sends any moves that are waiting, and keeps its notices current. */

import { notePlayer } from "../net/identity.ts";
import { hasUpload, isOwn, load, loadAll, noteAccount } from "../net/saves.ts";

async function sendWaitingMoves(): Promise<void> {
  const waiting = loadAll().filter((save) => isOwn(save) && hasUpload(save));
  if (waiting.length === 0) return;
  const outbox = new (await import("../net/outbox.ts")).Outbox();
  addEventListener("online", () => void outbox.flush());
  await outbox.flush();
  // The page was drawn before that game ended. One with a form is left, since it may be half filled.
  const ended = waiting.some(({ game }) => game.status !== (load(game.id)?.game ?? game).status);
  if (ended && !document.querySelector("main form[method=post]")) location.reload();
}

async function followNotices(): Promise<void> {
  const [{ follow }, { redraw }] = await Promise.all([
    import("../net/follow.ts"),
    import("../lib/redraw.ts"),
  ]);
  follow({ refreshOn: ["races", "events"], refresh: redraw });
}

// A page that Back brings from the cache may be from before a sign-in.
const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
if (arrival?.type !== "back_forward") noteAccount(document.documentElement.dataset.account);
notePlayer();
// The table has an outbox of its own, and a contest's page listens already.
if (!document.getElementById("table")) void sendWaitingMoves();
if (document.querySelector("[data-may-change]") && !document.getElementById("page"))
  void followNotices();
