/** The buttons of server-drawn pages that call the API. */

import { byId } from "../../lib/dom.ts";
import type { Method } from "../../net/api.ts";
import { failureText } from "../../net/failures.ts";
import { apiOnce, forgetActions } from "../../net/once.ts";
import { onNameTyped, saveName } from "./naming.ts";

let busy = false;

function showFailure(error: unknown): void {
  Object.assign(byId("failure"), { textContent: failureText(error), hidden: false });
}

/** Carries out one thing that the player asked for at a time, and says why if it fails. */
export async function attempt(action: () => Promise<unknown>): Promise<void> {
  if (busy) return;
  busy = true;
  byId("failure").hidden = true;
  try {
    await action();
  } catch (error) {
    showFailure(error);
  } finally {
    busy = false;
  }
}

/**
 * `data-api` is a method and a path, and `data-ask` a question to ask first.
 * `data-then` is where to go next, with the answer's `{id}`.
 */
export function wireButtons(refresh: () => void): void {
  // Not as an attempt, which would swallow the click that took the focus from the field.
  onNameTyped(() => saveName().catch(showFailure));
  document.addEventListener("click", (event) => {
    const button = (event.target as Element).closest<HTMLButtonElement>("button[data-api]");
    // On a quick network the second half of a double click comes after the answer.
    if (!button || event.detail > 1) return;
    if (button.dataset.ask && !confirm(button.dataset.ask)) return;
    const [method, path] = (button.dataset.api ?? "").split(" ") as [Method, string];
    void attempt(async () => {
      await saveName();
      const answer = await apiOnce<{ id: string }>(method, path, { [button.name]: button.value });
      const next = button.dataset.then?.replace("{id}", answer.id);
      if (!next) {
        forgetActions();
        refresh();
      } else if ("replace" in button.dataset) location.replace(next);
      else location.assign(next);
    });
  });
}
