/** What every page does: sends any moves that are waiting, and keeps its notices current. */

import { sendWaitingWork } from "../net/waiting.ts";

async function followNotices(): Promise<void> {
  const [{ follow }, { redraw }] = await Promise.all([
    import("../net/follow.ts"),
    import("../lib/redraw.ts"),
  ]);
  follow({ refreshOn: ["races", "events"], refresh: redraw });
}

sendWaitingWork();
if (document.querySelector("[data-may-change]") && !document.getElementById("page"))
  void followNotices();
