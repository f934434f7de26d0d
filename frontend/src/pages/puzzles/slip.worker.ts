/** Each message is a task and a line, and is answered with where that line slipped. */

import type { Forward } from "../../model/moves.ts";
import { findSlip, type Task } from "../../model/tasks.ts";

addEventListener("message", ({ data }: MessageEvent<[Task, Forward[]]>) => {
  postMessage(findSlip(...data));
});
