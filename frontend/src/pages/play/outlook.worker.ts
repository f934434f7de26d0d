/** The searches that would hold up the page. Each message is a table, and gets one answer. */

import { type DeadEnd, deadEnd } from "../../model/dead-ends.ts";
import { finishingMoves } from "../../model/finish.ts";
import type { Shift } from "../../model/moves.ts";
import type { Table } from "../../model/position.ts";

export interface Outlook {
  deadEnd: DeadEnd | null;
  finish: Shift[] | null;
}

addEventListener("message", ({ data: table }: MessageEvent<Table>) => {
  postMessage({ deadEnd: deadEnd(table), finish: finishingMoves(table) } satisfies Outlook);
});
