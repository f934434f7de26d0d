/** The page's stream of server-sent events. It has only one, as a browser allows a host six. */

import { request } from "./api.ts";
import { signedIn } from "./owner.ts";
import type { Api } from "./types.ts";

export interface Listener {
  /** A race or a game to hear of, besides the player's own events. A page has at most one. */
  topic?: string;
  /** By name. `ready` comes each time that the stream opens. */
  events: Record<string, (data: never) => void>;
  lost(): void;
}

/** The server pings every 20 s. */
const LATE_PING_MS = 25_000;
const SILENCE_MS = 50_000;
const LONGEST_RETRY_MS = 15_000;

const listeners = new Set<Listener>();
let connection: AbortController | null = null;
let source: EventSource | null = null;
let streaming = false;
let player: number | undefined;
let heardAt = 0;
let failures = 0;
let retryTimer = 0;

export function isStreaming(): boolean {
  return streaming;
}

/** A stream can die with no error, as when a laptop sleeps. Then its pings stop. */
export function isStreamAlive(): boolean {
  return streaming && player === signedIn() && Math.abs(Date.now() - heardAt) < LATE_PING_MS;
}

function disconnect(): void {
  connection?.abort();
  source?.close();
  source = null;
  clearTimeout(retryTimer);
  if (streaming) for (const listener of listeners) listener.lost();
  streaming = false;
}

function retry(): void {
  disconnect();
  // At random, so that a restarted server's pages don't all return at once.
  const delay = Math.min(1000 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
  retryTimer = window.setTimeout(connect, delay);
}

function expectEvent(): void {
  heardAt = Date.now();
  clearTimeout(retryTimer);
  retryTimer = window.setTimeout(retry, SILENCE_MS);
}

function deliver({ type, data }: MessageEvent): void {
  for (const { events } of [...listeners]) events[type]?.(JSON.parse(data) as never);
}

function hear({ events }: Listener): void {
  for (const name of Object.keys(events)) source?.addEventListener(name, deliver);
}

/** A hidden tab drops its stream. */
async function connect(): Promise<void> {
  disconnect();
  if (listeners.size === 0 || document.hidden) return;
  connection = new AbortController();
  const { signal } = connection;
  player = signedIn();
  const body = { topic: [...listeners].find(({ topic }) => topic)?.topic };
  const ticket = await request<Api["Ticket"]>("POST", "/live", body).catch(() => null);
  if (signal.aborted) return;
  if (!ticket) return retry();

  source = new EventSource(ticket.data.url);
  source.addEventListener("error", retry);
  source.addEventListener("ping", expectEvent);
  source.addEventListener("ready", () => {
    streaming = true;
    failures = 0;
  });
  listeners.forEach(hear);
  expectEvent();
}

/** Listens until `signal` aborts. */
export function listen(listener: Listener, signal: AbortSignal): void {
  listeners.add(listener);
  signal.addEventListener("abort", () => {
    listeners.delete(listener);
    if (listeners.size === 0) disconnect();
  });
  if (listeners.size === 1 || listener.topic) return void connect();
  hear(listener);
  if (streaming) queueMicrotask(() => listener.events.ready?.({} as never));
}

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
// A stream is one player's, and another may sign in from another tab.
addEventListener("storage", () => player !== signedIn() && connect());
