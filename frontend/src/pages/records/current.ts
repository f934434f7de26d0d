import { redraw } from "../../lib/redraw.ts";
import { follow } from "../../net/follow.ts";

/** A visitor has nobody to follow. */
const POLL_SECONDS = 600;

/** A start or an end sends an event. For an open game, and for midnight, the page says when to look. */
export function keepCurrent(page: HTMLElement): void {
  const dueIn = (): number =>
    Number(page.querySelector<HTMLElement>("[data-refresh-in]")?.dataset.refreshIn);
  const events =
    "listen" in page.dataset
      ? { refreshOn: ["daily", "races", "events"] }
      : { pollSeconds: POLL_SECONDS };
  follow({ ...events, refresh: redraw, dueIn });
}
