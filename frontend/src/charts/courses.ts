/** How games ran: a stepped line for each. */

import { createSvg } from "../lib/dom.ts";
import { type Axis, Plot } from "./plot.ts";

type Point = [across: number, up: number];

export interface Course {
  /** The class that gives it its colour. */
  look: string;
  points: Point[];
  dots: Point[];
}

export function drawCourses(svg: Element, courses: Course[], across: Axis, up: Axis): Plot {
  const plot = new Plot(svg, across, up);
  for (const { look, points, dots } of courses) {
    const line = plot.add("g", { class: `course ${look}` });
    const steps = points.map(([x, y]) => `H${plot.x(x)}V${plot.y(y)}`);
    createSvg(line, "path", { d: `M${plot.left} ${plot.y(points[0]?.[1] ?? 0)}${steps.join("")}` });
    for (const [x, y] of dots) createSvg(line, "circle", { cx: plot.x(x), cy: plot.y(y), r: 4 });
  }
  return plot;
}
