/** Whose work it is. Several people may use one browser, and what each does waits for them. */

import { keysStartingWith, readStored, writeStored } from "./storage.ts";

/** A stored value that belongs to a player. */
export interface Owned {
  version: 1;
  /** The player's id. Absent if nobody was signed in: then it goes to whoever is next. */
  owner?: number;
}

const SIGNED_IN = "spider.account";

/** The id of the guest or account that is signed in, as this browser last heard. */
export function signedIn(): number | undefined {
  return readStored<number>(SIGNED_IN) ?? undefined;
}

export function isOwn({ owner }: Pick<Owned, "owner">): boolean {
  return owner === undefined || owner === signedIn();
}

/** Takes the server's word: the player's id, if any, and those of the guests that they once were. */
export function noteSignedIn([id, ...formerIds]: readonly number[]): void {
  writeStored(SIGNED_IN, id ?? null);
  if (id === undefined) return;
  for (const key of keysStartingWith("spider.")) {
    const kept = readStored<Owned>(key);
    if (kept?.version === 1 && (kept.owner === undefined || formerIds.includes(kept.owner)))
      writeStored(key, { ...kept, owner: id });
  }
}
