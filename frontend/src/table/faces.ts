/** Card faces. The index and the pips are drawn here; the stylesheet supplies the courts. */

import { ACE, type Card, rankLabel, type Suit, writeCard } from "../model/cards.ts";

/** Each in a square from -50 to 50, in absolute `x,y` points, so that `pip` can move them. */
const SUIT_SHAPES: Record<Suit, string> = {
  S: "M0,-50C10,-29 44,-14 44,11 44,34 16,42 4,22 5,35 9,44 18,50L-18,50C-9,44 -5,35 -4,22 -16,42 -44,34 -44,11 -44,-14 -10,-29 0,-50z",
  H: "M0,48C-11,26 -47,7 -47,-20 -47,-51 -8,-56 0,-25 8,-56 47,-51 47,-20 47,7 11,26 0,48z",
  D: "M0,-50Q17,-22 40,0 17,22 0,50 -17,22 -40,0 -17,-22 0,-50z",
  C: "M-18,50C-9,44 -5,35 -4,21 -10,32 -23,37 -35,32 -46,26 -51,13 -45,1 -40,-10 -26,-15 -15,-10 -25,-19 -26,-34 -17,-43 -8,-53 8,-53 17,-43 26,-34 25,-19 15,-10 26,-15 40,-10 45,1 51,13 46,26 35,32 23,37 10,32 4,21 5,35 9,44 18,50z",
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

/** Path data. A card's pips share one path: an element with a transform for each slows every frame. */
function pip(suit: Suit, x: number, y: number, size: number, inverted = false): string {
  const scale = (inverted ? -size : size) / 100;
  return SUIT_SHAPES[suit].replace(
    /(-?\d+),(-?\d+)/g,
    (_, across, down) => `${(x + across * scale).toFixed(1)},${(y + down * scale).toFixed(1)}`,
  );
}

function pips({ rank, suit }: Card, plain: boolean): string {
  if (plain) return pip(suit, 50, 100, 62);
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

function faceMarkup(card: Card, plain: boolean): string {
  const body =
    card.rank > 10 && !plain
      ? '<i class="court"></i>'
      : `<svg class="pips" viewBox="0 0 100 140"><path d="${pips(card, plain)}"/></svg>`;
  return `<b class="rank">${rankLabel(card.rank)}</b>${suitMarkup(card.suit)}${body}`;
}

const templates = new Map<string, DocumentFragment>();

/** The elements of a face. Each is drawn once and then copied, as a deal needs ten at a time. */
export function faceElements(card: Card, plain: boolean): Node {
  const key = writeCard(card) + plain;
  const template =
    templates.get(key) ?? document.createRange().createContextualFragment(faceMarkup(card, plain));
  templates.set(key, template);
  return template.cloneNode(true);
}
