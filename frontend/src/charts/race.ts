/** A race's courses, against its clock. */

import { range } from "d3-array";
import { gettext } from "../lib/i18n.ts";
import { clockText } from "../lib/time.ts";
import type { Api } from "../net/types.ts";
import { type Course, drawCourses } from "./courses.ts";

export type Measure = "score" | "face_down";

const TIME_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800];
const PIXELS_A_LABEL = 90;

export function drawRace(svg: Element, seats: Api["Seat"][], measure: Measure): void {
  const values = seats.flatMap((seat) => [seat, ...seat.timeline].map((point) => point[measure]));
  const length = Math.max(...seats.map((seat) => seat.seconds));
  const most = svg.getBoundingClientRect().width / PIXELS_A_LABEL;
  const step = TIME_STEPS.find((size) => length / size <= most) ?? 3600;
  const courses = seats.map(
    (seat, tint): Course => ({
      look: `tint-${tint}`,
      points: seat.timeline.map((point) => [point.seconds, point[measure]]),
      dots: [[seat.seconds, seat[measure]]],
    }),
  );
  const across = { low: 0, high: length, marks: range(0, length, step), label: clockText };
  drawCourses(svg, courses, across, { low: Math.min(...values), high: Math.max(...values) });
  const ends = seats.map(
    (seat) => `${seat.display_name}: ${seat[measure]}, ${clockText(seat.seconds)}`,
  );
  const label = gettext("Each player’s course. It ends at %(ends)s.", { ends: ends.join("; ") });
  svg.setAttribute("aria-label", label);
}
