/** Keeps a page up to date: by the server's events where it can, and by polling where it can't. */

import { isStreaming, listen } from "./stream.ts";

export interface Follower {
  /** Fetches and shows the present state. Calls never overlap, and a failed one is repeated. */
  refresh: () => Promise<unknown>;
  /** The names of the events that call for a refresh. With no events, no stream is opened. */
  refreshOn?: string[];
  /** Events whose data is enough to update the page. */
  events?: Record<string, (data: never) => void>;
  /** A race or a game to follow, besides the player's own events. */
  topic?: string;
  /** The interval of polling without a stream. With one it is ten times as long. */
  pollSeconds?: number;
  /** Seconds until a refresh is due sooner than that, if one is. Asked after each refresh. */
  dueIn?: () => number | null | undefined;
  /** A hidden tab always drops its stream. */
  pollWhileHidden?: boolean;
}

export interface Subscription {
  refresh: () => void;
  stop: () => void;
}

const FAILED_REFRESH_MS = 2000;

export function follow(follower: Follower): Subscription {
  const pollMs = (follower.pollSeconds ?? 15) * 1000;
  const stopped = new AbortController();
  let refreshing = false;
  let stale = false;
  let dueAt = Infinity;
  let pollTimer = 0;

  async function refresh(): Promise<void> {
    stale = true;
    if (refreshing) return;
    refreshing = true;
    let failed = false;
    while (stale && !stopped.signal.aborted) {
      stale = false;
      failed = await follower.refresh().then(
        () => false,
        () => true,
      );
    }
    refreshing = false;
    noteDue(failed);
    schedulePoll(isStreaming() && !failed ? pollMs * 10 : pollMs);
  }

  function noteDue(failed = false): void {
    const soonest = failed ? FAILED_REFRESH_MS : 0;
    dueAt = performance.now() + Math.max(soonest, 1000 * (follower.dueIn?.() ?? Infinity));
  }

  function schedulePoll(delay: number): void {
    clearTimeout(pollTimer);
    if (stopped.signal.aborted || (document.hidden && !follower.pollWhileHidden)) return;
    pollTimer = window.setTimeout(refresh, Math.min(delay, dueAt - performance.now()));
  }

  function resume(): void {
    if (document.hidden) schedulePoll(pollMs);
    else refresh();
  }

  const options = { signal: stopped.signal };
  document.addEventListener("visibilitychange", resume, options);
  window.addEventListener("online", resume, options);
  noteDue();
  schedulePoll(pollMs);
  if (follower.refreshOn ?? follower.events) {
    const names = ["ready", ...(follower.refreshOn ?? [])].map((name) => [name, refresh]);
    const events = { ...Object.fromEntries(names), ...follower.events };
    listen({ topic: follower.topic, events, lost: () => schedulePoll(pollMs) }, stopped.signal);
  }

  return {
    refresh,
    stop() {
      stopped.abort();
      clearTimeout(pollTimer);
    },
  };
}
