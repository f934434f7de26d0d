/** A plan as a list of its named steps. */

import "./plan-steps.css";
import { create } from "../lib/dom.ts";
import { gettext, ngettext } from "../lib/i18n.ts";
import { parseLine } from "../model/moves.ts";
import type { Api } from "../net/types.ts";

export type Step = Api["Step"];

/** How many of the plan's moves have been made at the end of each step. */
export function stepEnds(steps: readonly Step[]): number[] {
  let made = 0;
  return steps.map(({ moves }) => {
    made += parseLine(moves).length;
    return made;
  });
}

export function listSteps(steps: readonly Step[]): HTMLOListElement {
  const list = document.createElement("ol");
  list.className = "plan-steps";
  for (const { words } of steps) create("span", "", create("li", "", list)).textContent = words;
  return list;
}

/** For the table's message, where a few steps are in sight and the list scrolls. */
export function listStepsInNote(steps: readonly Step[]): HTMLOListElement {
  const list = listSteps(steps);
  list.tabIndex = 0;
  list.setAttribute("aria-label", gettext("The plan’s steps"));
  return list;
}

/** Marks a step of a list that is in the page, with a button if several moves are `left` in it. */
export function markStep(list: HTMLElement, at: number, left: number, play: () => void): void {
  const item = list.children[at] as HTMLElement;
  item.setAttribute("aria-current", "step");
  if (left > 1) {
    const button = create("button", "small", item);
    button.textContent = ngettext("Play %(count)s move", "Play %(count)s moves", left);
    button.addEventListener("click", play);
  }
  list.scrollTop = item.offsetTop;
}
