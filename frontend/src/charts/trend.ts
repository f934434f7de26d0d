/** A player's latest figures, oldest first, with their running average. */

import { mean } from "d3-array";
import { Plot, whenSized } from "./plot.ts";

const AVERAGE_OF = 5;

export function drawTrend(svg: Element, values: number[]): void {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  whenSized(svg, () => {
    const plot = new Plot(svg, { low: 0, high: values.length - 1, marks: [] }, { low, high });
    const average = values.map((value, at) => {
      const latest = values.slice(Math.max(0, at + 1 - AVERAGE_OF), at + 1);
      return `${plot.x(at)} ${plot.y(mean(latest) ?? value)}`;
    });
    plot.add("path", { class: "line", d: `M${average.join("L")}` });
    for (const [at, value] of values.entries()) {
      const look = value === high ? { class: "dot best", r: 5 } : { class: "dot", r: 3 };
      plot.add("circle", { cx: plot.x(at), cy: plot.y(value), ...look });
    }
  });
}
