/** A position, a goal and a limit on moves. `game/engine/goals.py` is the server's judge. */

import {
  type Arrangement,
  arrangementOf,
  keyOf,
  looseCards,
  type Step,
  stepsFrom,
} from "./arrangements.ts";
import { DEAL, type Forward } from "./moves.ts";
import { emptyColumns, faceDownCount, isWon, type Table } from "./position.ts";
import { after } from "./rules.ts";
import { tableOfView, type View, withAnyFaces } from "./view.ts";

export type Goal = "turn_card" | "free_column" | "complete_run" | "win" | "deal";

export interface Task {
  readonly start: Table;
  readonly goal: Goal;
  readonly moves: number;
}

export type TaskFields = View & Omit<Task, "start">;

export type Standing = "open" | "solved" | "new-cards" | "out-of-moves";

/** The last point at which a line could still have solved its task, and how. */
export interface Slip {
  /** How many of its moves were sound. */
  readonly at: number;
  readonly answer: readonly Forward[];
}

export function taskOf(fields: TaskFields): Task {
  const start = { ...withAnyFaces(tableOfView(fields), fields.suits), oneRunAtATime: true };
  return { start, goal: fields.goal, moves: fields.moves };
}

function isReadyToDeal(columns: Arrangement): boolean {
  return !columns.includes("") && !stepsFrom(columns).some((step) => step.joins);
}

export function judge({ start, goal, moves }: Task, line: readonly Forward[]): Standing {
  const [first, now] = [start.position, after(start, line).position];
  const turned = faceDownCount(now) < faceDownCount(first);
  const dealt = now.dealsLeft < first.dealsLeft;
  const met = {
    turn_card: turned,
    free_column: emptyColumns(now).length > emptyColumns(first).length,
    complete_run: now.runs.length > first.runs.length,
    win: isWon(now),
    deal: dealt && isReadyToDeal(arrangementOf(after(start, line.slice(0, -1)))),
  };
  if (met[goal]) return "solved";
  if (turned || dealt) return "new-cards";
  return line.length < moves ? "open" : "out-of-moves";
}

function meets({ start, goal }: Task, { next, turns, completes }: Step): boolean {
  if (goal === "turn_card") return turns;
  if (goal === "complete_run") return completes;
  if (goal === "deal") return false;
  const gaps = next.filter((column) => !column).length;
  if (goal === "free_column") return gaps > emptyColumns(start.position).length;
  return gaps === next.length && start.position.dealsLeft === 0;
}

/** The fewest moves that solve the task after a line, or null if none do in time. */
function wayOnward(task: Task, line: readonly Forward[]): Forward[] | null {
  const standing = judge(task, line);
  if (standing !== "open") return standing === "solved" ? [] : null;
  const first = arrangementOf(after(task.start, line));
  const reached = new Map([[keyOf(first), { columns: first, way: [] as Forward[] }]]);
  for (const { columns, way } of reached.values()) {
    if (task.goal === "deal" && isReadyToDeal(columns)) return [...way, DEAL];
    for (const step of stepsFrom(columns)) {
      const { source, target, count, next } = step;
      const longer = [...way, { source, target, count }];
      if (meets(task, step)) return longer;
      const leastMore = task.goal === "win" ? looseCards(next) : 1;
      if (step.turns || line.length + longer.length + leastMore > task.moves) continue;
      const key = keyOf(next);
      if (!reached.has(key)) reached.set(key, { columns: next, way: longer });
    }
  }
  return null;
}

/** It can take a second. */
export function findSlip(task: Task, line: readonly Forward[]): Slip {
  const answer = wayOnward(task, line);
  if (answer) return { at: line.length, answer };
  if (line.length === 0) throw new RangeError("The task has no answer.");
  return findSlip(task, line.slice(0, -1));
}
