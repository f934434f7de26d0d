import { type DeadEnd, deadEnd } from "../../model/dead-ends.ts";
import { finishingMoves } from "../../model/finish.ts";
import type { Shift } from "../../model/moves.ts";
import type { Table } from "../../model/position.ts";

export interface Outlook {
  deadEnd: DeadEnd | null;
  finish: Shift[] | null;
}

export function outlookOf(table: Table): Outlook {
  return { deadEnd: deadEnd(table), finish: finishingMoves(table) };
}
