/** Keeps a page up to date: by the server's events where it can, and by polling where it can't. */

import { request } from "./api.ts";
import type { Api } from "./types.ts";

export interface Listener {
  /** Fetches and shows the present state. Calls never overlap, and a failed one is repeated. */
  refresh: () => Promise<unknown>;
  /** The names of the events that call for a refresh. */
  refreshOn: string[];
  /** Events whose data is enough to update the page. */
  events?: Record<string, (data: never) => void>;
  /** A race to follow, besides the player's own events. */
  topic?: string;
  /** The interval of polling without a stream. With one it is ten times as long. */
  pollSeconds?: number;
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

export function listen(listener: Listener): Subscription {
  const pollMs = (listener.pollSeconds ?? 15) * 1000;
  const stopped = new AbortController();
  let connection: AbortController | null = null;
  let streaming = false;
  let failures = 0;
  let refreshing = false;
  let stale = false;
  let pollTimer = 0;
  let retryTimer = 0;

  async function refresh(): Promise<void> {
    stale = true;
    if (refreshing) return;
    refreshing = true;
    let failed = false;
    while (stale && !stopped.signal.aborted) {
      stale = false;
      failed = await listener.refresh().then(
        () => false,
        () => true,
      );
    }
    refreshing = false;
    schedulePoll(streaming && !failed ? pollMs * 10 : pollMs);
  }

  function schedulePoll(delay: number): void {
    clearTimeout(pollTimer);
    if (stopped.signal.aborted || (document.hidden && !listener.pollWhileHidden)) return;
    pollTimer = window.setTimeout(refresh, delay);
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
    if (document.hidden || stopped.signal.aborted) return;
    connection = new AbortController();
    const { signal } = connection;
    const body = { topic: listener.topic };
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
    for (const name of listener.refreshOn) source.addEventListener(name, refresh);
    for (const [name, handle] of Object.entries(listener.events ?? {})) {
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
