/** The chance of winning at each point of a game, over a band that gives the solver's verdicts. */

import { createSvg } from "../../lib/dom.ts";
import { gettext, percent } from "../../lib/i18n.ts";
import type { Findings } from "./analysis.ts";

const WIDTH = 320;
const HEIGHT = 170;
const LEFT = 34;
const RIGHT = WIDTH - 6;
const TOP = 8;
const FLOOR = 132;
const BAND = { y: 138, height: 12 };

/** Draws the chart, and returns a function that puts its cursor at a number of moves. */
export function drawChart(
  parent: HTMLElement,
  { chances = [], verdicts = [], decisions = [] }: Findings,
  onPick: (moves: number) => void,
): (moves: number) => void {
  const last = Math.max(1, chances.length - 1);
  const x = (moves: number): number =>
    LEFT + ((RIGHT - LEFT) * Math.min(last, Math.max(0, moves))) / last;
  const y = (chance: number): number => FLOOR - (FLOOR - TOP) * chance;

  parent.replaceChildren();
  const chart = createSvg(parent, "svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" });
  chart.ariaLabel = gettext("The chance to win after each move. The slider reads them out.");
  for (const chance of [0, 0.5, 1]) {
    createSvg(chart, "path", { class: "rule", d: `M${LEFT} ${y(chance)}H${RIGHT}` });
    label(chart, percent(chance), LEFT - 4, y(chance) + 3.5, "end");
  }
  label(chart, gettext("Start"), LEFT, HEIGHT - 6, "start");
  label(
    chart,
    gettext("Move %(number)s", { number: chances.length - 1 }),
    RIGHT,
    HEIGHT - 6,
    "end",
  );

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

  const line = chances.map((chance, moves) => `${x(moves)} ${y(chance)}`).join("L");
  createSvg(chart, "path", { class: "chance", d: `M${line}` });
  for (const { at, chance, verdict } of decisions) {
    if (verdict === "mistake" || verdict === "hard_to_find")
      createSvg(chart, "circle", { class: verdict, cx: x(at), cy: y(chance), r: 3.5 });
  }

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
