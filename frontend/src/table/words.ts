/** The game in words, for the message line and for screen readers. */

import { gettext, ngettext } from "../lib/i18n.ts";
import { ACE, type Card, type CardId, KING, type Suit, writeCard } from "../model/cards.ts";
import type { Grip } from "../model/choices.ts";
import type { DeadEnd } from "../model/dead-ends.ts";
import { DEAL, type Forward } from "../model/moves.ts";
import { COLUMNS, columnAt, faceAt, type Table } from "../model/position.ts";
import type { Refusal } from "../model/rules.ts";

export function rankName(rank: number): string {
  const names = {
    1: gettext("ace"),
    11: gettext("jack"),
    12: gettext("queen"),
    13: gettext("king"),
  };
  return names[rank as keyof typeof names] ?? String(rank);
}

export function suitName(suit: Suit): string {
  return {
    S: gettext("spades"),
    H: gettext("hearts"),
    D: gettext("diamonds"),
    C: gettext("clubs"),
  }[suit];
}

/** Every change names every card again for screen readers, so each name is made once. */
const cardNamesMade: Record<string, string> = {};

function cardName(card: Card | null | undefined): string {
  if (!card) return gettext("card still turning");
  const key = writeCard(card);
  cardNamesMade[key] ??= gettext("%(rank)s of %(suit)s", {
    rank: rankName(card.rank),
    suit: suitName(card.suit),
  });
  return cardNamesMade[key];
}

function cardNames({ faces }: Table, ids: readonly CardId[]): string {
  return ids.map((id) => cardName(faces[id])).join(", ");
}

export function describeGrip({ position, faces }: Table, { source, count }: Grip): string {
  const column = columnAt(position, source);
  const card = cardName(faceAt(column, faces, count));
  if (count === 1) return card;
  if (count === 2) return gettext("%(card)s and the card on it", { card });
  return ngettext(
    "%(card)s and the %(count)s card on it",
    "%(card)s and the %(count)s cards on it",
    count - 1,
    { card },
  );
}

export function describeColumn(table: Table, at: number): string {
  const { cards, down } = columnAt(table.position, at);
  const values = { column: at + 1, down, cards: cardNames(table, cards.slice(down)) };
  if (cards.length === 0) return gettext("Column %(column)s: empty", values);
  if (down === 0) return gettext("Column %(column)s: %(cards)s", values);
  return gettext("Column %(column)s: %(down)s face down, %(cards)s", values);
}

export function describeStock(dealsLeft: number): string {
  return ngettext("Stock: %(count)s deal left", "Stock: %(count)s deals left", dealsLeft);
}

export function describeAdvice(table: Table, move: Forward): string {
  if (move === DEAL) return gettext("Deal from the stock.");
  return gettext("Move the %(cards)s from column %(source)s to column %(target)s.", {
    cards: describeGrip(table, move),
    source: move.source + 1,
    target: move.target + 1,
  });
}

export function describeMove(before: Table, move: Forward): string {
  if (move === DEAL) return gettext("Dealt.");
  return gettext("Moved %(cards)s from column %(source)s to column %(target)s.", {
    cards: describeGrip(before, move),
    source: move.source + 1,
    target: move.target + 1,
  });
}

export function describeUndo(restored: Table, move: Forward): string {
  if (move === DEAL) return gettext("Took back the deal.");
  return gettext("Took back %(cards)s to column %(source)s.", {
    cards: describeGrip(restored, move),
    source: move.source + 1,
  });
}

/** The runs that left and the faces that came to light between two tables. */
export function describeNews(before: Table, after: Table): string[] {
  const showing = new Set(
    before.position.columns
      .flatMap(({ cards, down }) => cards.slice(down))
      .concat(before.position.runs.flat())
      .filter((id) => before.faces[id]),
  );
  const runs = after.position.runs.slice(before.position.runs.length).map((run, index) =>
    gettext("A run of %(suit)s is complete, %(runs)s of 8.", {
      suit: suitName(after.faces[run[0] ?? 0]?.suit ?? "S"),
      runs: before.position.runs.length + index + 1,
    }),
  );
  const turned = COLUMNS.flatMap((at) => {
    const { cards, down } = columnAt(after.position, at);
    const fresh = cards.slice(down).filter((id) => after.faces[id] && !showing.has(id));
    const values = { column: at + 1, card: cardNames(after, fresh) };
    return fresh.length ? [gettext("Column %(column)s shows %(card)s.", values)] : [];
  });
  return [...runs, ...turned];
}

function describeMisfit(card: Card, onto: Card): string {
  const values = { card: cardName(card), onto: cardName(onto), rank: rankName(card.rank + 1) };
  if (card.rank === KING) {
    return gettext(
      "The %(card)s can’t go on the %(onto)s: a king moves only to an empty column.",
      values,
    );
  }
  if (onto.rank === ACE) {
    return gettext("The %(card)s can’t go on the %(onto)s: nothing goes on an ace.", values);
  }
  return gettext("The %(card)s can’t go on the %(onto)s: it needs any %(rank)s.", values);
}

export function describeRefusal(refusal: Refusal): string {
  switch (refusal.why) {
    case "no-stock":
      return gettext("The stock is empty: all five deals are out.");
    case "same-column":
      return gettext("Those cards are in that column already.");
    case "face-down":
      return gettext("That card is face down. It turns once nothing covers it.");
    case "awaited":
      return gettext("A card is still on its way from the server.");
    case "nothing-to-undo":
      return gettext("There is nothing to undo.");
    case "empty-source":
      return gettext("Column %(column)s is empty.", { column: refusal.column + 1 });
    case "gap-before-deal":
      return gettext("Column %(column)s is empty. Put a card in every column before you deal.", {
        column: refusal.column + 1,
      });
    case "broken-run":
      return gettext("The %(front)s doesn’t follow the %(card)s, so they can’t move together.", {
        card: cardName(refusal.card),
        front: cardName(refusal.front),
      });
    case "mixed-suits":
      return gettext(
        "The %(card)s and the %(front)s differ in suit, so they can’t move together.",
        {
          card: cardName(refusal.card),
          front: cardName(refusal.front),
        },
      );
    case "too-few-spaces":
      return ngettext(
        "The cards from the %(card)s mix suits. Moving them takes %(count)s spare empty column.",
        "The cards from the %(card)s mix suits. Moving them takes %(count)s spare empty columns.",
        refusal.needed,
        { card: cardName(refusal.card) },
      );
    case "wrong-rank":
      return describeMisfit(refusal.card, refusal.onto);
  }
}

export function describeDeadEnd(deadEnd: DeadEnd): string {
  return deadEnd === "no-moves"
    ? gettext("Dead end: the stock is empty, and no move can turn a card or finish a run.")
    : gettext("Dead end: a deal needs a card in all ten columns, and fewer than ten are left.");
}
