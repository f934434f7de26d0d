/** Pages that the server draws: keeping them current, and their buttons that call the API. */

import { api, type Method } from "../../net/api.ts";
import { byId } from "../../table/dom.ts";
import { failureText } from "../play/failures.ts";

export function embedded<T>(id: string): T {
  return JSON.parse(byId(id).textContent ?? "");
}

let redraws = 0;

/** Fetches this page again, and swaps in each live part that differs. */
export async function redraw(): Promise<void> {
  const mine = ++redraws;
  const response = await fetch(location.href, { signal: AbortSignal.timeout(15_000) });
  if (response.status >= 429) throw new Error(`The page answered ${response.status}.`);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (mine !== redraws) return;
  if (fresh.getElementById("page")?.dataset.page !== byId("page").dataset.page) {
    location.reload();
    // Never settles, so that no further redraw restarts the reload.
    return new Promise(() => {});
  }
  const focused = document.activeElement;
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    if (next && !next.isEqualNode(part)) part.replaceChildren(...next.childNodes);
  }
  if (focused?.id && !focused.isConnected) document.getElementById(focused.id)?.focus();
}

let busy = false;

/** Carries out one thing that the player asked for at a time, and says why if it fails. */
export async function attempt(action: () => Promise<unknown>): Promise<void> {
  if (busy) return;
  busy = true;
  const failure = byId("failure");
  failure.hidden = true;
  try {
    await action();
  } catch (error) {
    failure.textContent = failureText(error);
    failure.hidden = false;
  } finally {
    busy = false;
  }
}

/** `data-api` is a method and a path. `data-then` is where to go next, with the answer's `{id}`. */
export function wireButtons(refresh: () => void): void {
  document.addEventListener("click", (event) => {
    const button = (event.target as Element).closest<HTMLButtonElement>("button[data-api]");
    if (!button) return;
    const [method, path] = (button.dataset.api ?? "").split(" ") as [Method, string];
    void attempt(async () => {
      const answer = await api<{ id: string }>(method, path, { [button.name]: button.value });
      const next = button.dataset.then?.replace("{id}", answer.id);
      if (!next) refresh();
      else if ("replace" in button.dataset) location.replace(next);
      else location.assign(next);
    });
  });
}
