/** An open game at a glance: a small picture of its table, its name and its progress. */

import { create, createSvg } from "../../lib/dom.ts";
import { gettext, ngettext } from "../../lib/i18n.ts";
import { isRed, writeCard } from "../../model/cards.ts";
import { replay, START } from "../../model/history.ts";
import { lineOf, type Save } from "../../net/saves.ts";
import { facesOf } from "../../net/session.ts";
import type { Api, Game } from "../../net/types.ts";
import { gameTitle } from "./hud.ts";

export type Summary = Game & Pick<Api["Game"], "runs" | "columns">;

const [PITCH, CARD_WIDTH, CARD_HEIGHT, HEIGHT] = [12, 10.5, 14, 64];

/** With the moves that the server has yet to hear of. */
export function summaryOf(save: Save): Summary {
  const faces = facesOf(save);
  const { position, moveCount } = replay(START, faces, lineOf(save));
  const columns = position.columns.map(({ cards, down }) => ({
    down,
    up: cards.slice(down).map((id) => (faces[id] ? writeCard(faces[id]) : "")),
  }));
  return { ...save.game, moves: moveCount, runs: position.runs.length, columns };
}

export function drawColumns(parent: Element, columns: Summary["columns"]): void {
  const viewBox = `-3 -3 ${PITCH * columns.length + 4.5} ${HEIGHT + 6}`;
  const svg = createSvg(parent, "svg", { class: "thumbnail", viewBox, "aria-hidden": "true" });
  columns.forEach(({ down, up }, index) => {
    const cards = [...Array<null>(down).fill(null), ...up];
    const step = Math.min(4, (HEIGHT - CARD_HEIGHT) / cards.length);
    const card = { x: index * PITCH, width: CARD_WIDTH, height: CARD_HEIGHT, rx: 1.5 };
    cards.forEach((face, depth) => {
      createSvg(svg, "rect", { ...card, y: depth * step, class: face === null ? "down" : "up" });
    });
    const [rank = "", suit = ""] = up.at(-1) ?? "";
    const place = { x: card.x + CARD_WIDTH / 2, y: (cards.length - 1) * step + 10 };
    const label = createSvg(svg, "text", { ...place, class: isRed(suit) ? "red" : "" });
    label.textContent = rank.replace("T", "10");
  });
}

function progressText({ moves, runs, columns, held }: Summary): string {
  if (held) return gettext("It opens when the game that it came from has ended.");
  const down = columns.reduce((sum, column) => sum + column.down, 0);
  return [
    ngettext("%(count)s move", "%(count)s moves", moves),
    ngettext("%(count)s run", "%(count)s runs", runs),
    ngettext("%(count)s face down", "%(count)s face down", down),
  ]
    .map((figure) => figure.replaceAll(" ", "\u00a0"))
    .join(" · ");
}

export function showSummary(parent: Element, game: Summary): void {
  parent.replaceChildren();
  drawColumns(parent, game.columns);
  const words = create("span", "", parent);
  const [name = "", ...terms] = gameTitle(game).split(" · ");
  create("strong", "", words).textContent = name;
  create("small", "", words).textContent = terms.join(" · ");
  create("small", "", words).textContent = progressText(game);
}
