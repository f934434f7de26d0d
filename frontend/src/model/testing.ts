import { type Card, parseCard } from "./cards.ts";
import { COLUMNS, type Table } from "./position.ts";

/**
 * A table for a test, as columns between bars: `#` is a face-down card, and `?` one whose face
 * has yet to arrive. Columns that are left out hold an ace, on which nothing goes.
 */
export function tableOf(text: string, dealsLeft = 0, relaxed = false): Table {
  const faces: (Card | null)[] = [];
  const columns = COLUMNS.map((at) => {
    const words = (text.split("|")[at] ?? "AC").split(" ").filter(Boolean);
    const cards = words.map((word) => faces.push("#?".includes(word) ? null : parseCard(word)) - 1);
    return { cards, down: words.filter((word) => word === "#").length };
  });
  return { position: { columns, dealsLeft, runs: [] }, faces, relaxed };
}
