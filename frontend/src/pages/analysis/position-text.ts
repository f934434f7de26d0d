/** A view as a line of text, and the reasons why one can't be. `docs/commands.md` has the form. */

import { gettext, ngettext } from "../../lib/i18n.ts";
import {
  cardLabel,
  isRed,
  KING,
  PACK_SIZE,
  parseCard,
  RANK_LETTERS,
  SUIT_SIGNS,
  SUITS,
} from "../../model/cards.ts";
import { COLUMN_COUNT, RUNS_TO_WIN } from "../../model/position.ts";
import type { View } from "../../model/view.ts";

export const MOST_FACE_DOWN = 5;
const LONGEST_TEXT = 1000;
const FORM = /^(.*?)\s+([124])\s+([0-5])(?:\s+([SHDC]{1,8}))?(\s+RELAXED)?$/s;
const COLUMN = /^(?:([0-5]):)?((?:[A2-9TJQK][SHDC])*)$/;

export class PositionError extends Error {}

export function writePosition({ columns, suits, deals_left, run_suits, relaxed }: View): string {
  const written = columns.map(({ down, up }) => (down ? `${down}:` : "") + up.join("") || "-");
  const parts = [written.join("/"), suits, deals_left, run_suits?.join(""), relaxed && "relaxed"];
  return parts.filter((part) => part || part === 0).join(" ");
}

/** Reads lower case, `10` or `0`, the suits' signs, spaces and dashes too. Throws PositionError. */
export function parsePosition(text: string): View {
  const plain = SUITS.reduce(
    (sofar, suit) => sofar.replaceAll(SUIT_SIGNS[suit], suit),
    text.toUpperCase().replaceAll("10", "T").replaceAll("_", " ").replaceAll("\ufe0f", "").trim(),
  );
  const [, table, suits, deals, runs = "", relaxed] =
    (plain.length <= LONGEST_TEXT && FORM.exec(plain)) || [];
  if (table === undefined)
    throw new PositionError(
      gettext("After the columns come the suits (1, 2 or 4) and the deals left (0 to 5)."),
    );
  const columns = table.split("/").map((written, at) => {
    const [, down = 0, cards] =
      COLUMN.exec(written.replace(/[\s,–-]/g, "").replace(/0(?=[SHDC])/g, "T")) ?? [];
    if (cards === undefined)
      throw new PositionError(
        gettext("Column %(column)s can’t be read. Write it like 4:9S8S.", { column: at + 1 }),
      );
    return { down: Number(down), up: cards.match(/../g) ?? [] };
  });
  if (columns.length !== COLUMN_COUNT)
    throw new PositionError(
      ngettext(
        "There is %(count)s column, and a table has ten.",
        "There are %(count)s columns, and a table has ten.",
        columns.length,
      ),
    );
  const terms = { suits: Number(suits), deals_left: Number(deals), relaxed: !!relaxed };
  return inSiteSuits({ columns, run_suits: [...runs], ...terms });
}

/** Other packs have other suits, which stand for the site's. Each keeps its colour if it can. */
function inSiteSuits(view: View): View {
  const { columns, run_suits = [], suits } = view;
  const shown = [...columns.flatMap(({ up }) => up), ...run_suits].join("");
  const used = SUITS.filter((suit) => shown.includes(suit));
  if (used.length > suits) return view;
  const ours = SUITS.slice(0, suits);
  const free = ours.filter((suit) => !used.includes(suit));
  const standIns = new Map<string, string | undefined>();
  for (const suit of used.filter((each) => !ours.includes(each))) {
    const alike = free.findIndex((each) => isRed(each) === isRed(suit));
    standIns.set(suit, free.splice(alike, 1)[0]);
  }
  const renamed = (text: string): string =>
    text.replace(/[SHDC]/, (suit) => standIns.get(suit) ?? suit);
  return {
    ...view,
    columns: columns.map(({ down, up }) => ({ down, up: up.map(renamed) })),
    run_suits: run_suits.map(renamed),
  };
}

/** Why the pack can't hold the cards in view, or null if it can. */
export function packFault({ columns, run_suits = [], suits }: View): string | null {
  const inRuns = run_suits.flatMap((suit) => [...RANK_LETTERS].map((rank) => rank + suit));
  const cards = [...columns.flatMap(({ up }) => up), ...inRuns];
  for (const text of new Set(cards)) {
    const card = parseCard(text);
    const held = SUITS.indexOf(card.suit) < suits ? RUNS_TO_WIN / suits : 0;
    const count = cards.filter((other) => other === text).length;
    if (count <= held) continue;
    return ngettext(
      "The %(card)s appears %(count)s time, and this pack holds %(held)s.",
      "The %(card)s appears %(count)s times, and this pack holds %(held)s.",
      count,
      { card: cardLabel(card), held },
    );
  }
  return null;
}

/** Why no game can look like this, or null if one can. */
export function positionFault(view: View): string | null {
  const { columns, run_suits = [], deals_left } = view;
  const bare = columns.findIndex(({ down, up }) => down > 0 && up.length === 0);
  if (packFault(view)) return packFault(view);
  if (bare >= 0)
    return gettext("Column %(column)s needs a card face up, or none face down.", {
      column: bare + 1,
    });
  const runs = SUITS.map((suit) =>
    [...RANK_LETTERS]
      .map((rank) => rank + suit)
      .reverse()
      .join(),
  );
  const full = columns.findIndex(({ up }) => runs.some((run) => up.join().includes(run)));
  if (full >= 0)
    return gettext("Column %(column)s holds a whole run, which would have left the table.", {
      column: full + 1,
    });
  const count = columns.reduce((sum, { down, up }) => sum + down + up.length, 0);
  const due = PACK_SIZE - COLUMN_COUNT * deals_left - KING * run_suits.length;
  if (count === due) return null;
  return ngettext(
    "The columns hold %(count)s card. With these deals left and runs completed, they should hold %(due)s.",
    "The columns hold %(count)s cards. With these deals left and runs completed, they should hold %(due)s.",
    count,
    { due },
  );
}
