/** Each rival's progress, as a row for watchers or a chip above the cards. */

import { byId, setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { RUNS_TO_WIN } from "../../model/position.ts";
import type { Progress } from "../../net/types.ts";

export class Lane {
  private readonly element: HTMLElement;
  private name = "";
  private shown: Progress | null = null;

  constructor(name: string, tint: number, kind: "player" | "computer" | "ghost") {
    const { content } = byId<HTMLTemplateElement>("lane");
    this.element = content.firstElementChild?.cloneNode(true) as HTMLElement;
    this.element.classList.add(`tint-${tint}`);
    this.element.querySelector(".who")?.classList.add("name", kind);
    this.rename(name);
    byId("lanes").append(this.element);
  }

  /** `short` stands in for the name above the cards, where there is little room. */
  rename(name: string, short?: string): void {
    this.element.title = name;
    this.name = name;
    this.fill("player", name);
    if (short) this.element.querySelector(".who")?.setAttribute("data-short", short);
  }

  /** Events and fetches overtake each other, so older news is ignored. */
  advance(progress: Progress): void {
    if (progress.moves >= (this.shown?.moves ?? 0)) this.show(progress);
  }

  show(progress: Progress): void {
    const { runs } = progress;
    for (const field of ["score", "face_down", "deals_used"] as const) {
      this.fill(field, String(progress[field]));
    }
    const bar = this.element.querySelector(".runs") as HTMLElement;
    bar.ariaLabel = gettext("%(runs)s of 8 runs", { runs });
    for (const [at, run] of [...bar.children].entries()) run.classList.toggle("done", at < runs);
    if (this.shown && runs > this.shown.runs) {
      setText(byId("lane-news"), `${this.name}: ${bar.ariaLabel}`);
    }
    this.shown = progress;
    if (runs === RUNS_TO_WIN) this.end(gettext("Finished"));
  }

  end(how: string): void {
    this.fill("state", how);
    this.element.classList.add("ended");
  }

  private fill(field: string, text: string): void {
    setText(this.element.querySelector(`[data-field=${field}]`) as Element, text);
  }
}
