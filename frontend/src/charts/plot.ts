/** What every chart stands on: two scales with their labels, at the size that the page gives it. */

import { nice, ticks } from "d3-array";
import { createSvg } from "../lib/dom.ts";

export interface Axis {
  low: number;
  high: number;
  /** Where to put labels. Round values if absent. */
  marks?: number[];
  label?: (value: number) => string;
}

/** In ems, so that large print has room. */
const MARGIN = { left: 3.5, right: 1.5, top: 1.4, bottom: 2 };
const EMS_A_LABEL = 5;
const LEVELS = 4;

export class Plot {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  /** Of the labels underneath. */
  readonly baseline: number;
  private readonly svg: Element;
  private readonly across: Axis;
  private readonly up: Axis;

  constructor(svg: Element, across: Axis, up: Axis) {
    const { width, height } = svg.getBoundingClientRect();
    const em = Number.parseFloat(getComputedStyle(svg).fontSize);
    const [low, high] = up.marks
      ? [up.low, up.high]
      : nice(up.low, Math.max(up.high, up.low + 1), LEVELS);
    this.svg = svg;
    this.across = { ...across, high: Math.max(across.high, across.low + 1) };
    this.up = { ...up, low, high };
    this.left = MARGIN.left * em;
    this.right = width - MARGIN.right * em;
    this.top = MARGIN.top * em;
    this.bottom = height - MARGIN.bottom * em;
    this.baseline = height - em / 3;

    svg.replaceChildren();
    for (const level of up.marks ?? ticks(low, high, LEVELS).filter(Number.isInteger)) {
      this.add("path", { class: "rule", d: `M${this.left} ${this.y(level)}H${this.right}` });
      this.write((up.label ?? String)(level), this.left - em / 2, this.y(level) + em / 3, "end");
    }
    const room = Math.max(1, (this.right - this.left) / (EMS_A_LABEL * em));
    const places = across.marks ?? ticks(across.low, across.high, room).filter(Number.isInteger);
    for (const place of places)
      this.write((across.label ?? String)(place), this.x(place), this.baseline);
  }

  x(value: number): number {
    const { low, high } = this.across;
    return this.left + ((this.right - this.left) * (value - low)) / (high - low);
  }

  y(value: number): number {
    const { low, high } = this.up;
    return this.bottom - ((this.bottom - this.top) * (value - low)) / (high - low);
  }

  /** The value across that lies under a pointer. */
  under({ clientX }: PointerEvent): number {
    const { low, high } = this.across;
    const x = clientX - this.svg.getBoundingClientRect().left;
    return low + ((high - low) * (x - this.left)) / (this.right - this.left);
  }

  add(tag: string, attributes: Record<string, string | number>): SVGElement {
    return createSvg(this.svg, tag, attributes);
  }

  write(text: string, x: number, y: number, look = ""): void {
    this.add("text", { x, y, class: look }).textContent = text;
  }

  /** A line from top to bottom. Returns a function that moves it. */
  upright(look: string): (value: number) => void {
    const line = this.add("path", { class: look });
    return (value) => line.setAttribute("d", `M${this.x(value)} ${this.top}V${this.bottom}`);
  }
}

/** Now, and again whenever the chart's size changes. */
export function whenSized(svg: Element, draw: () => void): void {
  new ResizeObserver(draw).observe(svg);
}
