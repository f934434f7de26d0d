import { byId, embedded } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { failureText } from "../../net/failures.ts";
import { Preferences } from "../../net/preferences.ts";
import { listenToKeys } from "../../table/keys.ts";
import { say } from "../../table/messages.ts";
import { Sandbox } from "../../table/sandbox.ts";
import { type Course, teach } from "./lessons.ts";
import { Attempt } from "./puzzles.ts";
import { nextPuzzle, numberedPuzzle, type Puzzle } from "./store.ts";

const config = embedded<Course & { ideas: Record<string, string> }>("puzzles-config");
const preferences = new Preferences();
const sandbox = new Sandbox(preferences);
let opening = false;

/** One at a time, so that a second tap skips no puzzle. */
async function open(find: () => Promise<Puzzle>): Promise<void> {
  if (opening) return;
  opening = true;
  try {
    const puzzle = await find();
    new Attempt(sandbox, puzzle, config.ideas[puzzle.idea] ?? "", () => void open(nextPuzzle));
  } catch (error) {
    say(failureText(error), [{ label: gettext("Try again"), act: () => void open(find) }]);
  } finally {
    opening = false;
  }
}

async function arrive(): Promise<void> {
  const [, section, name] = location.pathname.split("/");
  byId("all-puzzles").hidden = section === "lessons";
  byId("all-lessons").hidden = section !== "lessons";
  if (section === "lessons") {
    const at = config.lessons.findIndex(({ slug }) => slug === name);
    teach(sandbox, config, Math.max(at, 0));
  } else {
    await open(Number(name) ? () => numberedPuzzle(Number(name)) : nextPuzzle);
  }
  await preferences.sync();
  await navigator.serviceWorker?.register("/service-worker.js");
  (await navigator.serviceWorker?.ready)?.active?.postMessage("keep the puzzles");
}

listenToKeys(sandbox, { hint: () => byId("answer").click() });
void arrive();
