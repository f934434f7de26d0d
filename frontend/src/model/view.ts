/** A table made from a view, which is the part of a game that its player sees. */

import { type Card, KING, PACK_SIZE, parseCard, type Suit, writeCard } from "./cards.ts";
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

/** For a table on which every card that has turned is known. */
export function viewOf({ position, faces, relaxed }: Table, suits: number): View {
  const shown = (ids: readonly number[]): Card[] => ids.flatMap((id) => faces[id] ?? []);
  return {
    suits,
    relaxed,
    deals_left: position.dealsLeft,
    run_suits: position.runs.map((run) => shown(run)[0]?.suit ?? ""),
    columns: position.columns.map(({ cards, down }) => {
      return { down, up: shown(cards.slice(down)).map(writeCard) };
    }),
  };
}

/** The table with the faces of its face-down cards and its stock taken away. */
export function withoutHiddenFaces(table: Table): Table {
  const { columns, runs } = table.position;
  const showing = new Set([
    ...columns.flatMap(({ cards, down }) => cards.slice(down)),
    ...runs.flat(),
  ]);
  return { ...table, faces: table.faces.map((face, id) => (showing.has(id) ? face : null)) };
}
