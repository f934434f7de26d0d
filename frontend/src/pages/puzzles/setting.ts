/** What lessons and puzzles share: a task on the table, and the tools beside it. */

import { byId, setText } from "../../lib/dom.ts";
import type { Forward } from "../../model/moves.ts";
import type { Task } from "../../model/tasks.ts";
import { announce } from "../../table/messages.ts";
import type { Sandbox } from "../../table/sandbox.ts";

export interface Heading {
  address: string;
  title: string;
  subtitle: string;
  words: string;
}

const TOOLS = ["again", "answer", "share", "next"] as const;
type Tools = Partial<Record<(typeof TOOLS)[number], () => unknown>>;

export function setTask(
  sandbox: Sandbox,
  task: Task,
  heading: Heading,
  line: Forward[] = [],
): void {
  // Back leads out of the puzzles, and not through each of them.
  history.replaceState(null, "", heading.address);
  setText(byId("kind"), heading.title);
  setText(byId("rules"), heading.subtitle);
  setText(byId("task"), heading.words);
  byId("deal").hidden = task.goal !== "deal";
  sandbox.onChange = () => setText(byId("moves-left"), String(task.moves - sandbox.line.length));
  sandbox.lay(task.start, line);
  announce(`${heading.title}. ${heading.words}`);
}

/** Shows these tools, and no others. */
export function offerTools(tools: Tools): void {
  for (const id of TOOLS) {
    byId(id).hidden = !tools[id];
    byId(id).onclick = tools[id] ?? null;
  }
}
