/** Keeps a page up to date: by the server's events where it can, and by polling where it can't. */

import { request } from "./api.ts";
import type { Api } from "./types.ts";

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
  /** A hidden tab always drops its stream, as a browser allows a host only six. */
  pollWhileHidden?: boolean;
}

export interface Subscription {
  refresh: () => void;
  stop: () => void;
}

/** The server pings every 20 s. */
const SILENCE_MS = 50_000;
const LONGEST_RETRY_MS = 15_000;
const FAILED_REFRESH_MS = 2000;

export function follow(follower: Follower): Subscription {
  const pollMs = (follower.pollSeconds ?? 15) * 1000;
  const hasEvents = Boolean(follower.refreshOn ?? follower.events);
  const stopped = new AbortController();
  let connection: AbortController | null = null;
  let streaming = false;
  let failures = 0;
  let refreshing = false;
  let stale = false;
  let dueAt = Infinity;
  let pollTimer = 0;
  let retryTimer = 0;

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
    schedulePoll(streaming && !failed ? pollMs * 10 : pollMs);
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

  function disconnect(): void {
    connection?.abort();
    clearTimeout(retryTimer);
    if (streaming) schedulePoll(pollMs);
    streaming = false;
  }

  function retry(): void {
    disconnect();
    // At random, so that a restarted server's pages don't all return at once.
    const delay = Math.min(1000 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    retryTimer = window.setTimeout(connect, delay);
  }

  function expectEvent(): void {
    clearTimeout(retryTimer);
    retryTimer = window.setTimeout(retry, SILENCE_MS);
  }

  async function connect(): Promise<void> {
    disconnect();
    if (!hasEvents || document.hidden || stopped.signal.aborted) return;
    connection = new AbortController();
    const { signal } = connection;
    const body = { topic: follower.topic };
    const ticket = await request<Api["Ticket"]>("POST", "/live", body).catch(() => null);
    if (signal.aborted) return;
    if (!ticket) return retry();

    const source = new EventSource(ticket.data.url);
    signal.addEventListener("abort", () => source.close());
    source.addEventListener("error", retry);
    source.addEventListener("ping", expectEvent);
    source.addEventListener("ready", () => {
      streaming = true;
      failures = 0;
      refresh();
    });
    for (const name of follower.refreshOn ?? []) source.addEventListener(name, refresh);
    for (const [name, handle] of Object.entries(follower.events ?? {})) {
      source.addEventListener(name, (event) => handle(JSON.parse(event.data) as never));
    }
    expectEvent();
  }

  function resume(): void {
    connect();
    if (document.hidden) schedulePoll(pollMs);
    else refresh();
  }

  const options = { signal: stopped.signal };
  document.addEventListener("visibilitychange", resume, options);
  window.addEventListener("online", resume, options);
  noteDue();
  schedulePoll(pollMs);
  connect();

  return {
    refresh,
    stop() {
      stopped.abort();
      disconnect();
      clearTimeout(pollTimer);
    },
  };
}
