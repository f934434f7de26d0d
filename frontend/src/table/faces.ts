/** Card faces. The index and the pips are drawn here; the stylesheet supplies the courts. */

import { ACE, type Card, type Suit } from "../model/cards.ts";

/** Each in a square from -50 to 50. */
const SUIT_SHAPES: Record<Suit, string> = {
  S: "M0-50C10-29 44-14 44 11c0 23-28 31-40 11 1 13 5 22 14 28h-36c9-6 13-15 14-28-12 20-40 12-40-11C-44-14-10-29 0-50z",
  H: "M0 48C-11 26-47 7-47-20c0-31 39-36 47-5 8-31 47-26 47 5C47 7 11 26 0 48z",
  D: "M0-50Q17-22 40 0 17 22 0 50-17 22-40 0-17-22 0-50z",
  C: "M-18 50c9-6 13-15 14-29A23 23 0 1 1-15-10a23 23 0 1 1 30 0A23 23 0 1 1 4 21c1 14 5 23 14 29z",
};

/** For the two to the ten: the rows, from -1 to 1, that hold a pair of pips and a single pip. */
const PIP_ROWS: Record<number, { pairs: number[]; singles: number[] }> = {
  2: { pairs: [], singles: [-0.8, 0.8] },
  3: { pairs: [], singles: [-1, 0, 1] },
  4: { pairs: [-0.9, 0.9], singles: [] },
  5: { pairs: [-0.9, 0.9], singles: [0] },
  6: { pairs: [-1, 0, 1], singles: [] },
  7: { pairs: [-1, 0, 1], singles: [-0.5] },
  8: { pairs: [-1, 0, 1], singles: [-0.5, 0.5] },
  9: { pairs: [-1, -1 / 3, 1 / 3, 1], singles: [0] },
  10: { pairs: [-1, -1 / 3, 1 / 3, 1], singles: [-2 / 3, 2 / 3] },
};

export function rankIndex(rank: number): string {
  return { 1: "A", 11: "J", 12: "Q", 13: "K" }[rank] ?? String(rank);
}

function pip(suit: Suit, x: number, y: number, size: number, inverted = false): string {
  const scale = `${size / 100} ${(inverted ? -size : size) / 100}`;
  return `<path d="${SUIT_SHAPES[suit]}" transform="translate(${x} ${y}) scale(${scale})"/>`;
}

function pips({ rank, suit }: Card, compact: boolean): string {
  if (compact) return pip(suit, 50, 98, 64);
  const rows = PIP_ROWS[rank];
  if (rank === ACE || !rows) return pip(suit, 50, 82, 58);
  const size = rank > 8 ? 20.5 : 24;
  const at = (x: number, row: number): string =>
    pip(suit, x, 83 + row * (rank > 8 ? 38 : 35), size, row > 0);
  return [
    ...rows.pairs.flatMap((row) => [at(26, row), at(74, row)]),
    ...rows.singles.map((row) => at(50, row)),
  ].join("");
}

export function suitMarkup(suit: Suit): string {
  return `<svg class="suit" viewBox="-50 -50 100 100"><path d="${SUIT_SHAPES[suit]}"/></svg>`;
}

export function faceMarkup(card: Card, compact: boolean): string {
  const body =
    card.rank > 10
      ? '<i class="court"></i>'
      : `<svg class="pips" viewBox="0 0 100 140">${pips(card, compact)}</svg>`;
  return `<b class="rank">${rankIndex(card.rank)}</b>${suitMarkup(card.suit)}${body}`;
}
