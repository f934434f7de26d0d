/** Actions that the server carries out once, however often they are sent. */

import { api, type Method } from "./api.ts";

const keys = new Map<string, string>();

/** Like `api`. Until `forgetActions`, the same call again gets the first one's answer. */
export function apiOnce<T>(method: Method, path: string, body?: unknown): Promise<T> {
  const action = JSON.stringify([method, path, body]);
  // `randomUUID` is missing on a site served over plain HTTP.
  const key = keys.get(action) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  keys.set(action, key);
  return api<T>(method, path, body, key);
}

/** The player has seen what came of their actions, so the same call again is a new one. */
export function forgetActions(): void {
  keys.clear();
}

addEventListener("pagehide", forgetActions);
