/** A rolling figure over a player's games, in a band that shows its uncertainty. */

import { nice } from "d3-array";
import { percent } from "../lib/i18n.ts";
import { Plot, whenSized } from "./plot.ts";

type Point = [game: number, value: number, low: number, high: number];

export interface Trend {
  /** The top of its scale, if it has one. 1 makes it a share. */
  most: number | null;
  /** Of the first point and the last. */
  dates: [string, string];
  points: [Point, ...Point[]];
}

/** So that a steady figure draws a steady line, in a scale of at least this many units. */
const LEAST_RANGE = 10;

export function drawTrend(svg: Element, { most, dates, points }: Trend): void {
  const held = (value: number): number => Math.min(Math.max(value, 0), most ?? Infinity);
  const least = held(Math.min(...points.map(([, , low]) => low), (most ?? Infinity) - LEAST_RANGE));
  const greatest = held(Math.max(...points.map(([, , , high]) => high), least + LEAST_RANGE));
  const [low, high] = most === 1 ? [0, 1] : nice(Math.floor(least), Math.ceil(greatest), 2);
  const up = {
    low,
    high,
    marks: [low, (low + high) / 2, high],
    label: most === 1 ? percent : plain,
  };
  const [last, latest] = points.at(-1) ?? points[0];
  whenSized(svg, () => {
    const plot = new Plot(svg, { low: points[0][0], high: last, marks: [] }, up);
    const along = (figure: 1 | 2 | 3): string[] =>
      points.map((point) => `${plot.x(point[0])} ${plot.y(held(point[figure]))}`);
    plot.add("path", { class: "band", d: `M${[...along(2), ...along(3).reverse()].join("L")}Z` });
    plot.add("path", { class: "line", d: `M${along(1).join("L")}` });
    plot.add("circle", { class: "latest", cx: plot.right, cy: plot.y(held(latest)), r: 4 });
    plot.write(dates[0], plot.left, plot.baseline, "start");
    plot.write(dates[1], plot.right, plot.baseline, "end");
  });
}

function plain(value: number): string {
  return value.toLocaleString(document.documentElement.lang);
}
