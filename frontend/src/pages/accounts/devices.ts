/** The pages by which a second device joins. Each waits for the other device to act. */

import { redraw } from "../../lib/redraw.ts";
import { sleep } from "../../lib/time.ts";

const POLL_MS = 1000;

/** `redraw` reloads the page at its next stage. The last stage, or the code's expiry, ends this. */
async function waitForOtherDevice(): Promise<never> {
  for (;;) {
    await sleep(POLL_MS);
    if (!document.hidden) await redraw().catch(() => {});
  }
}

if (document.querySelector("[data-waits]")) void waitForOtherDevice();
document.querySelector<HTMLFormElement>("form[data-sends-itself]")?.requestSubmit();
