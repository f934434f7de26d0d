import { gettext } from "../../lib/i18n.ts";
import { sleep } from "../../lib/time.ts";
import { writeMove } from "../../model/moves.ts";
import { findSlip, judge, type TaskFields, taskOf } from "../../model/tasks.ts";
import { type Offer, say } from "../../table/messages.ts";
import type { Sandbox } from "../../table/sandbox.ts";
import { offerTools, setTask } from "./setting.ts";
import { endLesson } from "./store.ts";

export interface Lesson extends TaskFields {
  slug: string;
  title: string;
  teaching: string;
  after_a_slip: string;
  moral: string;
}

export interface Course {
  lessons: Lesson[];
  /** How many of them, from the first, teach the rules. */
  rules: number;
}

/** Long enough to see the wrong move land. */
const TAKING_BACK_MS = 700;

/** Where the end of a lesson leads, the likeliest first. */
function waysOn(sandbox: Sandbox, course: Course, at: number): Offer[] {
  const play = { label: gettext("Play a game"), act: () => location.assign("/play") };
  const puzzles = { label: gettext("Try a puzzle"), act: () => location.assign("/puzzles/next") };
  const next = { label: gettext("Next lesson"), act: () => teach(sandbox, course, at + 1) };
  if (at + 1 === course.lessons.length) return [puzzles, play];
  return at + 1 === course.rules ? [play, { ...next, label: gettext("Learn the craft") }] : [next];
}

export function teach(sandbox: Sandbox, course: Course, at: number): void {
  const lesson = course.lessons[at];
  if (!lesson) return;
  const task = taskOf(lesson);
  const offers = waysOn(sandbox, course, at);

  const pointTheWay = (): void => {
    const [move] = findSlip(task, sandbox.line).answer;
    if (move) sandbox.point(move);
  };
  const takeBack = async (): Promise<void> => {
    const { line } = sandbox;
    await sleep(TAKING_BACK_MS);
    if (line !== sandbox.line) return;
    sandbox.goTo(line.slice(0, -1));
    sandbox.sound("refuse");
    say(
      gettext("Not quite, so that move is taken back. %(why)s", { why: lesson.after_a_slip }),
      [],
    );
    pointTheWay();
  };
  const isSound = (): boolean => findSlip(task, sandbox.line).at === sandbox.line.length;

  sandbox.terms = {
    isOpen: () => judge(task, sandbox.line) === "open" && isSound(),
    dealRefusal: () => (task.goal === "deal" ? null : gettext("This lesson needs no deal.")),
    moved() {
      if (!isSound()) return void takeBack();
      if (judge(task, sandbox.line) !== "solved") return;
      void endLesson(lesson.slug, sandbox.line.map(writeMove));
      sandbox.sound("win");
      say(lesson.moral, offers);
    },
  };
  const [number, count] =
    at < course.rules
      ? [at + 1, course.rules]
      : [at + 1 - course.rules, course.lessons.length - course.rules];
  const subtitle =
    at < course.rules
      ? gettext("The rules, %(number)s of %(count)s", { number, count })
      : gettext("The craft, %(number)s of %(count)s", { number, count });
  const address = `/lessons/${lesson.slug}`;
  setTask(sandbox, task, { address, title: lesson.title, subtitle, words: lesson.teaching });
  offerTools({
    again: () => sandbox.goTo([]),
    answer: () => sandbox.active() && pointTheWay(),
    next: offers.at(at + 1 === course.rules ? 1 : 0)?.act,
  });
}
