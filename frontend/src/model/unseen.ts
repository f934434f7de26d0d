import { KING, SUITS, type Suit } from "./cards.ts";
import { RUNS_TO_WIN, type Table } from "./position.ts";

/** For each suit in play, how many of each rank, from the ace, are face down or in the stock. */
export function unseenCards({ position, faces }: Table, suitCount: number): Map<Suit, number[]> {
  const copies = RUNS_TO_WIN / suitCount;
  const unseen = new Map(
    SUITS.slice(0, suitCount).map((suit) => [suit, Array<number>(KING).fill(copies)]),
  );
  const faceUp = position.columns.flatMap((column) => column.cards.slice(column.down));
  for (const id of [...faceUp, ...position.runs.flat()]) {
    const card = faces[id];
    const counts = card && unseen.get(card.suit);
    if (counts) counts[card.rank - 1] = (counts[card.rank - 1] ?? 0) - 1;
  }
  return unseen;
}
