export const SUITS = ["S", "H", "D", "C"] as const;
export type Suit = (typeof SUITS)[number];

export const SUIT_SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

export interface Card {
  readonly rank: number;
  readonly suit: Suit;
}

/** A card's place in the dealing order. It names the card whether or not its face is known. */
export type CardId = number;

/** The face of each card by id, or null where the server has not shown it. */
export type Faces = readonly (Card | null)[];

export const ACE = 1;
export const KING = 13;
export const PACK_SIZE = 104;
export const RANK_LETTERS = "A23456789TJQK";

export function parseCard(text: string): Card {
  return { rank: RANK_LETTERS.indexOf(text.charAt(0)) + 1, suit: text.charAt(1) as Suit };
}

export function writeCard(card: Card): string {
  return RANK_LETTERS.charAt(card.rank - 1) + card.suit;
}

/** Whether `front` continues a run in suit that has reached `behind`. */
export function followsInSuit(front?: Card | null, behind?: Card | null): boolean {
  return !!front && front.suit === behind?.suit && front.rank === behind.rank - 1;
}

export function isRed(suit: string): boolean {
  return suit === "H" || suit === "D";
}

export function parseFaces(texts: readonly (string | null)[]): Faces {
  return texts.map((text) => (text ? parseCard(text) : null));
}

export function rankLabel(rank: number): string {
  return RANK_LETTERS.charAt(rank - 1).replace("T", "10");
}

/** As it is printed, such as 10♥. */
export function cardLabel({ rank, suit }: Card): string {
  return rankLabel(rank) + SUIT_SIGNS[suit];
}
