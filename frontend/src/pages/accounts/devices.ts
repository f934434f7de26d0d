/** The pages by which a second device joins, or a guest is let back in. Each waits for another. */

import { redraw } from "../../lib/redraw.ts";
import { follow } from "../../net/follow.ts";

// `redraw` reloads the page at its next stage. The last stage, or the code's expiry, ends this.
const waiting = document.querySelector<HTMLElement>("[data-waits]");
if (waiting) follow({ refresh: redraw, pollSeconds: Number(waiting.dataset.waits) || 1 });
document.querySelector<HTMLFormElement>("form[data-sends-itself]")?.submit();
