/** How a race ran: a stepped line for each player, against the race's clock. */

import { createSvg } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { clockText } from "../../lib/time.ts";
import type { Api } from "../../net/types.ts";

export type Measure = "score" | "face_down";

const MARGIN = { left: 42, right: 18, top: 12, bottom: 26 };
const TIME_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
const VALUE_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
const PIXELS_A_TIME_LABEL = 70;
const VALUE_LABELS = 5;

/** Round values that cover a range in at most about `most` steps. */
function ticks(low: number, high: number, steps: number[], most: number): number[] {
  const step = steps.find((size) => (high - low) / size <= most) ?? high - low;
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first);
  return Array.from({ length: count + 1 }, (_, at) => (first + at) * step);
}

function scale(marked: number[], from: number, to: number): (value: number) => number {
  const [low, high] = [Math.min(...marked), Math.max(...marked)];
  return (value) => from + ((value - low) / (high - low)) * (to - from);
}

export function drawChart(svg: Element, seats: Api["Seat"][], measure: Measure): void {
  const { width, height } = svg.getBoundingClientRect();
  const values = seats.flatMap((seat) => seat.timeline.map((mark) => mark[measure]));
  const length = Math.max(...seats.map((seat) => seat.seconds));
  const times = ticks(0, length, TIME_STEPS, width / PIXELS_A_TIME_LABEL - 1);
  const levels = ticks(Math.min(...values), Math.max(...values), VALUE_STEPS, VALUE_LABELS);
  const x = scale(times, MARGIN.left, width - MARGIN.right);
  const y = scale(levels, height - MARGIN.bottom, MARGIN.top);

  svg.replaceChildren();
  for (const level of levels) {
    createSvg(svg, "line", {
      x1: MARGIN.left,
      x2: width - MARGIN.right,
      y1: y(level),
      y2: y(level),
    });
    const place = { x: MARGIN.left - 8, y: y(level) + 4, "text-anchor": "end" };
    createSvg(svg, "text", place).textContent = String(level);
  }
  for (const time of times) {
    const place = { x: x(time), y: height - 6, "text-anchor": "middle" };
    createSvg(svg, "text", place).textContent = clockText(time);
  }
  const step = (mark: Api["Mark"]): string => `H${x(mark.seconds)}V${y(mark[measure])}`;
  for (const [tint, seat] of seats.entries()) {
    const line = createSvg(svg, "g", { class: `tint-${tint}` });
    const start = seat.timeline[0] ?? seat;
    createSvg(line, "title", {}).textContent = seat.display_name;
    createSvg(line, "path", {
      d: `M${x(0)} ${y(start[measure])}${seat.timeline.map(step).join("")}`,
    });
    createSvg(line, "circle", { cx: x(seat.seconds), cy: y(seat[measure]), r: 4.5 });
  }
  const ends = seats.map(
    (seat) => `${seat.display_name}: ${seat[measure]}, ${clockText(seat.seconds)}`,
  );
  svg.ariaLabel = gettext("Each player’s course. It ends at %(ends)s.", { ends: ends.join("; ") });
}
