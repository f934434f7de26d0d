/** The chance of winning at each point of a game, over a band that gives the solver's verdicts. */

import { percent } from "../lib/i18n.ts";
import type { Findings } from "../pages/review/analysis.ts";
import { Plot, whenSized } from "./plot.ts";

const BAND_HEIGHT = 8;

export class Chances {
  private readonly svg: Element;
  private findings?: Findings;
  private plot?: Plot;
  private cursor = 0;
  private moveCursor = (_moves: number): void => {};

  constructor(svg: HTMLElement, onPick: (moves: number) => void) {
    this.svg = svg;
    whenSized(svg, () => this.findings && this.draw(this.findings));
    const pick = (event: PointerEvent): void => {
      if (event.buttons && this.plot) onPick(Math.round(this.plot.under(event)));
    };
    svg.addEventListener("pointerdown", pick);
    svg.addEventListener("pointermove", pick);
  }

  point(moves: number): void {
    this.cursor = moves;
    this.moveCursor(moves);
  }

  draw(findings: Findings): void {
    const { chances = [], verdicts = [], decisions = [] } = findings;
    const last = Math.max(1, chances.length - 1);
    const up = { low: 0, high: 1, marks: [0, 0.5, 1], label: percent };
    const plot = new Plot(this.svg, { low: 0, high: last }, up);
    const edge = (moves: number): number => plot.x(Math.min(last, Math.max(0, moves - 0.5)));

    let from = 0;
    verdicts.forEach((verdict, moves) => {
      if (verdict === verdicts[moves + 1]) return;
      const [x, width] = [edge(from), edge(moves + 1) - edge(from)];
      plot.add("rect", { class: verdict, x, width, y: plot.bottom + 2, height: BAND_HEIGHT });
      from = moves + 1;
    });
    const line = chances.map((chance, moves) => `${plot.x(moves)} ${plot.y(chance)}`);
    plot.add("path", { class: "line", d: `M${line.join("L")}` });
    for (const { at, chance, verdict } of decisions) {
      if (verdict === "mistake" || verdict === "hard_to_find")
        plot.add("circle", { class: verdict, cx: plot.x(at), cy: plot.y(chance), r: 4 });
    }
    this.findings = findings;
    this.plot = plot;
    this.moveCursor = plot.upright("cursor");
    this.point(this.cursor);
  }
}
