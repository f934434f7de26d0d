/** Calls to the site's JSON API, as the signed-in player or a guest. */

import { gettext } from "../lib/i18n.ts";
import { timeout } from "../lib/time.ts";
import { askWhoPlays, csrfToken, hasPlayedHere, notePlayer } from "./identity.ts";
import { noteSignedIn, signedIn } from "./owner.ts";

/** Limits are worded for programs, and an overloaded site refuses before it knows the language. */
function wordsOf(response: Response, body: Record<string, unknown>): string {
  if (body.code === "rate_limited")
    return gettext("That has been asked for too often. Wait a little, and try again.");
  if (response.status === 503 && !response.headers.has("Content-Language"))
    return gettext("The server is too busy to answer. Ask again soon.");
  return String(body.detail ?? response.statusText);
}

/** The server answered, and the answer was no. */
export class ApiError extends Error {
  readonly status: number;
  readonly code: string;
  readonly body: Record<string, unknown>;
  /** Seconds that the server asked us to wait, or 0. */
  readonly retryAfter: number;

  constructor(response: Response, body: Record<string, unknown>) {
    super(wordsOf(response, body));
    this.status = response.status;
    this.code = String(body.code ?? "");
    this.body = body;
    this.retryAfter = Number(response.headers.get("Retry-After")) || 0;
  }
}

/** No answer came. The request may or may not have been carried out. */
export class NetworkError extends Error {}

/** Whether the same request may succeed later. */
export function isTemporary(error: unknown): boolean {
  if (error instanceof ApiError) return error.status === 429 || error.status >= 500;
  return error instanceof NetworkError;
}

export type Method = "GET" | "POST" | "PATCH" | "DELETE";

export interface Answer<T> {
  status: number;
  data: T;
}

const TIMEOUT_MS = 15_000;

/**
 * Sends one request. `path` follows `/api/v1`. Throws ApiError or NetworkError.
 * The server carries out a request with a `key` once, however often it is sent.
 * It refuses one with an `owner` if another player is signed in.
 */
export async function request<T>(
  method: Method,
  path: string,
  body?: unknown,
  key?: string,
  owner?: number,
): Promise<Answer<T>> {
  let response: Response;
  let text: string;
  try {
    response = await fetch(`/api/v1${path}`, {
      method,
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": csrfToken(),
        ...(key && { "Idempotency-Key": key }),
        ...(owner && { "X-Player": String(owner) }),
      },
      body: body === undefined ? null : JSON.stringify(body),
      // A move made as the tab closes still goes out.
      keepalive: method !== "GET",
      signal: timeout(TIMEOUT_MS),
    });
    text = await response.text();
  } catch (cause) {
    throw new NetworkError("The server could not be reached.", { cause });
  }
  const isJson = response.headers.get("Content-Type")?.includes("json");
  // A proxy's error page or a hotel's sign-in page is no answer from the site.
  if (text && !isJson) throw new NetworkError("The server could not be reached.");
  const data = text ? JSON.parse(text) : {};
  if (!response.ok) throw new ApiError(response, data);
  return { status: response.status, data };
}

let becomingGuest: Promise<unknown> | null = null;

/** Like `request`, but a visitor who is nobody yet first becomes a guest. */
export async function requestAsPlayer<T>(...call: Parameters<typeof request>): Promise<Answer<T>> {
  // A request that crossed the making of a guest could have its new cookies and the old token.
  if (becomingGuest) await becomingGuest.catch(() => {});
  try {
    return await request<T>(...call);
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
  }
  await becomeGuest();
  return request<T>(...call);
}

/** The same, for the body alone. */
export async function api<T>(...call: Parameters<typeof request>): Promise<T> {
  return (await requestAsPlayer<T>(...call)).data;
}

/** Sends work that has waited in this browser. Nobody's work makes a guest, but asks no question. */
export async function sendOwned<T>(
  { owner }: { owner?: number },
  method: Method,
  path: string,
  body?: unknown,
): Promise<T> {
  const send = owner === undefined && !hasPlayedHere() ? requestAsPlayer : request;
  return (await send<T>(method, path, body, undefined, owner)).data;
}

async function makeGuest(): Promise<Answer<{ id: number }>> {
  // Whoever has played here is asked who they are, and never silently replaced.
  if (hasPlayedHere()) {
    return request<{ id: number }>("GET", "/me").catch((error) => {
      if (error instanceof ApiError && error.status === 401) return askWhoPlays();
      throw error;
    });
  }
  const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // Tabs share the token until someone signs in, so they and any retry make one guest too.
  const body = { time_zone: timeZone };
  return request<{ id: number }>("POST", "/guests", body, csrfToken()).finally(notePlayer);
}

/** Calls that overlap share one request, so that they make one guest. */
export function becomeGuest(): Promise<unknown> {
  const before = signedIn();
  becomingGuest ??= makeGuest()
    // Another tab may have had later news.
    .then(({ data }) => signedIn() === before && noteSignedIn([data.id]))
    .finally(() => {
      becomingGuest = null;
    });
  return becomingGuest;
}
