/** The moves still needed at each point of a game, over a band that gives the verdicts. */

import { createSvg } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import type { Analysis } from "./analysis.ts";

const WIDTH = 320;
const HEIGHT = 170;
const LEFT = 28;
const RIGHT = WIDTH - 6;
const TOP = 8;
const FLOOR = 132;
const BAND = { y: 138, height: 12 };

/** Draws the chart, and returns a function that puts its cursor at a number of moves. */
export function drawChart(
  parent: HTMLElement,
  { verdicts, needed }: Analysis,
  par: number | null,
  onPick: (moves: number) => void,
): (moves: number) => void {
  const last = Math.max(1, verdicts.length - 1);
  const most = needed.reduce((high: number, count) => Math.max(high, count ?? 0), par ?? 1);
  const ceiling = Math.ceil(most / 20) * 20;
  const x = (moves: number): number =>
    LEFT + ((RIGHT - LEFT) * Math.min(last, Math.max(0, moves))) / last;
  const y = (count: number): number => FLOOR - ((FLOOR - TOP) * count) / ceiling;

  const chart = createSvg(parent, "svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" });
  chart.ariaLabel = gettext("The shortest win found after each move. The slider reads them out.");
  for (const count of [0, ceiling / 2, ceiling]) {
    createSvg(chart, "path", { class: "rule", d: `M${LEFT} ${y(count)}H${RIGHT}` });
    label(chart, String(count), LEFT - 5, y(count) + 3.5, "end");
  }
  label(chart, gettext("Start"), LEFT, HEIGHT - 6, "start");
  label(chart, gettext("Move %(count)s", { count: verdicts.length - 1 }), RIGHT, HEIGHT - 6, "end");

  let from = 0;
  verdicts.forEach((verdict, moves) => {
    if (verdict === verdicts[moves + 1]) return;
    const right = moves + 1 === verdicts.length ? RIGHT : x(moves + 0.5);
    createSvg(chart, "rect", {
      class: verdict,
      x: x(from - 0.5),
      width: right - x(from - 0.5),
      ...BAND,
    });
    from = moves + 1;
  });

  if (par) {
    const end = Math.min(par, last);
    createSvg(chart, "path", { class: "par", d: `M${LEFT} ${y(par)}L${x(end)} ${y(par - end)}` });
  }
  const strokes = needed.map((count, moves) => {
    if (count === null) return "";
    const joined = typeof needed[moves - 1] === "number";
    return `${joined ? "L" : "M"}${x(moves)} ${y(count)}h0`;
  });
  createSvg(chart, "path", { class: "needed", d: strokes.join("") });

  const pick = (event: PointerEvent): void => {
    if (!event.buttons) return;
    const box = chart.getBoundingClientRect();
    const across = ((event.clientX - box.left) / box.width) * WIDTH;
    onPick(Math.round((last * (across - LEFT)) / (RIGHT - LEFT)));
  };
  chart.addEventListener("pointerdown", pick);
  chart.addEventListener("pointermove", pick);

  const cursor = createSvg(chart, "path", { class: "cursor" });
  return (moves) => cursor.setAttribute("d", `M${x(moves)} ${TOP}V${BAND.y + BAND.height + 2}`);
}

function label(chart: Element, text: string, x: number, y: number, anchor: string): void {
  createSvg(chart, "text", { x, y, "text-anchor": anchor }).textContent = text;
}
