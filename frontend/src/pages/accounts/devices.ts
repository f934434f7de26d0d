/** The pages by which a second device joins. Each waits for the other device to act. */

import { redraw } from "../../lib/redraw.ts";
import { follow } from "../../net/follow.ts";

// `redraw` reloads the page at its next stage. The last stage, or the code's expiry, ends this.
if (document.querySelector("[data-waits]")) follow({ refresh: redraw, pollSeconds: 1 });
document.querySelector<HTMLFormElement>("form[data-sends-itself]")?.requestSubmit();
