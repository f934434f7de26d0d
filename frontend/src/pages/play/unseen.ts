import { byId, create } from "../../lib/dom.ts";
import { ACE, KING, rankLabel } from "../../model/cards.ts";
import { unseenCards } from "../../model/unseen.ts";
import type { Session } from "../../net/session.ts";
import { suitMarkup } from "../../table/faces.ts";
import { rankName, suitName } from "../../table/words.ts";

/** Fills the panel, if it is open, with how many of each card are face down or in the stock. */
export function showUnseen({ table, game }: Session): void {
  if (byId("unseen-cards").hidden) return;
  const grid = byId("unseen-table");
  grid.replaceChildren();
  const ranks = Array.from({ length: KING }, (_, index) => ACE + index);
  const head = create("tr", "", create("thead", "", grid));
  create("td", "", head);
  for (const rank of ranks) {
    const cell = create("th", "", head);
    Object.assign(cell, { scope: "col", textContent: rankLabel(rank), ariaLabel: rankName(rank) });
  }
  const body = create("tbody", "", grid);
  for (const [suit, counts] of unseenCards(table, game.suits)) {
    const row = create("tr", "", body);
    const label = create("th", `suit-${suit}`, row);
    Object.assign(label, { scope: "row", innerHTML: suitMarkup(suit) });
    create("span", "visually-hidden", label).textContent = suitName(suit);
    for (const count of counts) create("td", count ? "" : "none", row).textContent = String(count);
  }
}

export function toggleUnseen(session: Session): void {
  const panel = byId("unseen-cards");
  panel.hidden = !panel.hidden;
  byId("unseen").ariaPressed = String(!panel.hidden);
  showUnseen(session);
}
