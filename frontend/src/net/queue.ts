/** Requests that wait in the outbox beside the games' moves, such as puzzle tries and settings. */

import type { Method } from "./api.ts";
import { isOwn, type Owned, signedIn } from "./owner.ts";
import { keysStartingWith, readStored, writeStored } from "./storage.ts";

/** It must be harmless to send twice. */
export interface Queued extends Owned {
  id: string;
  /** They are sent in this order. */
  since: number;
  method: Method;
  path: string;
  body: object;
}

const PREFIX = "spider.request.";

/** Those of whoever is signed in, oldest first. */
export function waiting(): Queued[] {
  return keysStartingWith(PREFIX)
    .flatMap((key) => readStored<Queued>(key) ?? [])
    .filter((each) => each.version === 1 && isOwn(each))
    .sort((a, b) => a.since - b.since);
}

let lastSince = 0;

/** Gives its id. */
export function add(method: Method, path: string, body: object, owner = signedIn()): string {
  const since = Math.max(Date.now(), lastSince + 1);
  lastSince = since;
  const id = `${since}-${Math.random().toString(36).slice(2)}`;
  writeStored(PREFIX + id, { version: 1, id, since, owner, method, path, body } satisfies Queued);
  return id;
}

export function remove(id: string): void {
  writeStored(PREFIX + id, null);
}

/** Earlier releases kept these requests under `unsent`, in two other keys. */
export function takeOverOldQueues(): void {
  const preferences = readStored<{ choices: object; unsent?: object }>("spider.preferences");
  if (preferences?.unsent) {
    const { unsent, choices, ...rest } = preferences;
    if (Object.keys(unsent).length > 0) add("PATCH", "/me", { preferences: unsent });
    writeStored("spider.preferences", { ...rest, choices: { ...choices, ...unsent } });
  }
  type Try = { path: string; moves: string[]; owner?: number };
  const puzzles = readStored<{ unsent?: Try[] }>("spider.puzzles");
  if (puzzles?.unsent) {
    const { unsent, ...rest } = puzzles;
    for (const { path, moves, owner } of unsent) add("POST", path, { moves }, owner);
    writeStored("spider.puzzles", rest);
  }
}
