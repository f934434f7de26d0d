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
