/** Keeping a page that the server draws current. */

import { timeout } from "./time.ts";

let redraws = 0;

const pageKind = (page: Document): string | undefined => page.getElementById("page")?.dataset.page;

/** Fetches this page again, and swaps in each part marked `data-live` that differs. */
export async function redraw(): Promise<void> {
  const mine = ++redraws;
  const response = await fetch(location.href, { signal: timeout(15_000) });
  if (response.status >= 429) throw new Error(`The page answered ${response.status}.`);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (mine !== redraws) return;
  if (pageKind(fresh) !== pageKind(document)) {
    location.reload();
    // Never settles, so that no further redraw restarts the reload.
    return new Promise(() => {});
  }
  const focused = document.activeElement;
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    if (next && !next.isEqualNode(part)) part.replaceChildren(...next.childNodes);
  }
  if (focused && !focused.isConnected) successor(focused)?.focus({ preventScroll: true });
}

/** What has taken the place of a control that was swapped out. */
function successor(old: Element): HTMLElement | null | undefined {
  if (old.id) return document.getElementById(old.id);
  const links = document.querySelectorAll<HTMLAnchorElement>("[data-live] a");
  return [...links].find((link) => link.getAttribute("href") === old.getAttribute("href"));
}
