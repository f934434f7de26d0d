/** JSON in localStorage. What a browser refuses to store lasts as long as the page. */

const unstored = new Map<string, string>();

export function readStored<T>(key: string): T | null {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Null forgets the key. */
export function writeStored(key: string, value: unknown): void {
  unstored.delete(key);
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch (error) {
    console.warn("This browser would not store the game.", error);
    if (value !== null) unstored.set(key, JSON.stringify(value));
  }
}

/** Whether the browser refused to store it, so that it will be gone with the page. */
export function isUnstored(key: string): boolean {
  return unstored.has(key);
}

let askedToPersist = false;

/** Asks the browser not to clear the storage when it is short of room. Firefox asks the player. */
export function askToPersist(): void {
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

export function keysStartingWith(prefix: string): string[] {
  const keys = new Set([...storedKeys(), ...unstored.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix));
}
