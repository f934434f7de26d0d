/** A table made from a view, which is the part of a game that its player sees. */

import { type Card, KING, PACK_SIZE, parseCard, type Suit } from "./cards.ts";
import type { Table } from "./position.ts";
import { unseenCards } from "./unseen.ts";

export interface View {
  readonly suits: number;
  readonly relaxed?: boolean;
  readonly deals_left: number;
  readonly run_suits?: readonly string[];
  readonly columns: readonly { readonly down: number; readonly up: readonly string[] }[];
}

/** The hidden cards have no faces. */
export function tableOfView(view: View): Table {
  const faces: (Card | null)[] = [];
  const name = (card: Card | null): number => faces.push(card) - 1;
  const columns = view.columns.map(({ down, up }) => {
    return { down, cards: [...Array<null>(down).fill(null), ...up.map(parseCard)].map(name) };
  });
  const runs = (view.run_suits ?? []).map((suit) =>
    Array.from({ length: KING }, (_, at) => name({ rank: KING - at, suit: suit as Suit })),
  );
  while (faces.length < PACK_SIZE) name(null);
  const position = { columns, dealsLeft: view.deals_left, runs };
  return { position, faces, relaxed: view.relaxed ?? false };
}

/** Gives the hidden cards the faces that are left, for a table on which they decide nothing. */
export function withAnyFaces(table: Table, suitCount: number): Table {
  const left = [...unseenCards(table, suitCount)].flatMap(([suit, counts]) =>
    counts.flatMap((count, at) => Array<Card>(count).fill({ rank: at + 1, suit })),
  );
  const draw = (id: number): Card | null => left.splice((id * 37) % left.length, 1)[0] ?? null;
  return { ...table, faces: table.faces.map((face, id) => face ?? draw(id)) };
}
