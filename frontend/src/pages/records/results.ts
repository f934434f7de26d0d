/** A list of the day's results: keeping it current, and reacting to one. */

import { ask } from "../../lib/dialogs.ts";
import { byId, setText } from "../../lib/dom.ts";
import { redraw } from "../../lib/redraw.ts";
import { request } from "../../net/api.ts";
import { failureText } from "../../net/failures.ts";
import { follow } from "../../net/follow.ts";

/** A start or an end sends an event. While a game is open, the page says when to look again. */
export function followResults(): void {
  const dueIn = (): number | undefined => {
    const seconds = document.querySelector<HTMLElement>("[data-refresh-in]")?.dataset.refreshIn;
    return seconds ? Number(seconds) : undefined;
  };
  follow({ refreshOn: ["daily"], refresh: redraw, dueIn });
}

async function react(dialog: HTMLElement, button: HTMLElement): Promise<void> {
  const { group, date } = dialog.dataset;
  const { player, suits } = button.dataset;
  const failure = byId("reacting-failure");
  failure.hidden = true;
  setText(byId("reacting-title"), button.ariaLabel ?? "");
  byId("take-back").hidden = !button.closest("tr")?.querySelector("[data-mine]");
  for (let choice = await ask(dialog.id); choice; choice = await ask(dialog.id)) {
    const emoji = choice === "none" ? null : choice;
    try {
      await request("POST", `/groups/${group}/reactions`, { date, suits, player, emoji });
      return await redraw();
    } catch (error) {
      Object.assign(failure, { textContent: failureText(error), hidden: false });
    }
  }
}

export function setUpReacting(dialog: HTMLElement): void {
  document.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>("button.react");
    if (button) void react(dialog, button);
  });
}
