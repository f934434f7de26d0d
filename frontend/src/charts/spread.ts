/** How many players have each score at a daily, with par and the viewer's own. */

import { gettext } from "../lib/i18n.ts";
import { bins, type Tally } from "./bins.ts";
import { Plot, whenSized } from "./plot.ts";

export interface Spread {
  scores: Tally[];
  par: number;
  mine: number | null;
}

export function drawSpread(svg: Element, { scores, par, mine }: Spread): void {
  const { low, step, counts } = bins(scores, [par, mine ?? par]);
  whenSized(svg, () => {
    const across = { low, high: low + step * counts.length };
    const plot = new Plot(svg, across, { low: 0, high: Math.max(...counts) });
    for (const [bar, count] of counts.entries()) {
      const [x, y] = [plot.x(low + step * bar), plot.y(count)];
      const size = { width: plot.x(low + step) - plot.left - 2, height: plot.bottom - y };
      plot.add("rect", { class: "bar", x: x + 1, y, ...size });
    }
    const point = (score: number, look: string, text: string, y: number): void => {
      plot.upright(look)(Math.max(low, score) + 0.5);
      plot.write(text, plot.x(Math.max(low, score) + 0.5), y, look);
    };
    point(par, "par", gettext("Par"), plot.top * 0.7);
    if (mine !== null) point(mine, "you", gettext("You"), plot.top * 1.6);
  });
}
