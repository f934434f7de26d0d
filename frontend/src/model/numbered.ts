/** The shuffle of docs/commands.md, so that a numbered deal needs no server. */

import replaced from "../../../game/numbered/replaced.json" with { type: "json" };
import { KING, PACK_SIZE, SUITS, writeCard } from "./cards.ts";

export const LAST_NUMBER = 10_000;

/** By suit count and number: the attempt that stands in for a first shuffle that can't be won. */
const ATTEMPTS: Record<string, Record<string, number>> = replaced;

function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

export function numberedDeal(suits: number, number: number): string[] {
  const cards = Array.from({ length: PACK_SIZE }, (_, index) =>
    writeCard({ rank: (index % KING) + 1, suit: SUITS[Math.floor(index / KING) % suits] ?? "S" }),
  );
  const seed = ((ATTEMPTS[suits]?.[number] ?? 0) << 24) | (suits << 21) | (number << 7);
  for (let last = PACK_SIZE - 1; last > 0; last--) {
    const chosen = mix(mix(seed | last)) % (last + 1);
    [cards[last], cards[chosen]] = [cards[chosen] as string, cards[last] as string];
  }
  return cards;
}
