/** Games of one deal, move by move: the cards turned or taken off, from none to all. */

import { percent } from "../lib/i18n.ts";
import { type Course, drawCourses } from "./courses.ts";
import { whenSized } from "./plot.ts";

export type Progress = [runs: number, faceDown: number];

const [HIDDEN, RUN, CARDS] = [44, 13, 104];

function courseOf(game: Progress[], side: number): Course {
  const points = game.map(([runs, faceDown], moves): [number, number] => [
    moves,
    (HIDDEN - faceDown + RUN * runs) / (HIDDEN + CARDS),
  ]);
  const dots = points.filter((_, at) => (game[at]?.[0] ?? 0) > (game[at - 1]?.[0] ?? 0));
  return { look: `side-${side}`, points, dots };
}

/** Returns a function that puts the cursor at a number of moves. */
export function drawComparison(svg: Element, games: Progress[][]): (moves: number) => void {
  const courses = games.map((game, at) => courseOf(game, games.length - at));
  const across = { low: 0, high: Math.max(...games.map((game) => game.length - 1)) };
  let cursor: number | undefined;
  let move = (_moves: number): void => {};
  whenSized(svg, () => {
    const up = { low: 0, high: 1, marks: [0, 0.5, 1], label: percent };
    move = drawCourses(svg, courses, across, up).upright("cursor");
    if (cursor !== undefined) move(cursor);
  });
  return (moves) => {
    cursor = moves;
    move(moves);
  };
}
