import { COLUMNS } from "../model/position.ts";
import type { Controls } from "./controls.ts";
import { dismissMessage } from "./messages.ts";
import { isTyping, keyName } from "./repeats.ts";

/** The page's own commands, beside those that move cards. */
export interface Commands {
  finish(): void;
  hint(): void;
  coach(): void;
  pause(): void;
  newGame(): void;
  unseen(): void;
  listKeys(): void;
}

/** The column of a digit key. The key's place serves on layouts whose digits need Shift. */
function columnOf(event: KeyboardEvent): number | null {
  const digit = /^\d$/.exec(event.key)?.[0] ?? /^Digit(\d)$/.exec(event.code)?.[1];
  return digit === undefined ? null : (Number(digit) + 9) % 10;
}

export function listenToKeys(controls: Controls, commands: Partial<Commands> = {}): void {
  const { hand } = controls;
  const inTurn = (act: () => void) => () => controls.whenKnown([], act);
  const bindings: Record<string, (() => void) | undefined> = {
    d: () => controls.deal(),
    " ": () => controls.deal(),
    z: () => controls.undo(),
    y: () => controls.redo(),
    enter: () => controls.whenKnown(COLUMNS, () => hand.placeBest()),
    arrowup: inTurn(() => hand.adjust(1)),
    arrowdown: inTurn(() => hand.adjust(-1)),
    escape: () => {
      if (!hand.held) dismissMessage();
      controls.whenKnown([], () => hand.putDown());
    },
    m: () => controls.toggleMoves(),
    f: commands.finish,
    h: commands.hint,
    c: commands.coach,
    p: commands.pause,
    n: commands.newGame,
    f2: commands.newGame,
    u: commands.unseen,
    "?": commands.listKeys,
  };

  document.addEventListener("pointerdown", () => document.body.classList.remove("uses-keys"));
  document.addEventListener("keydown", (event) => {
    if (isTyping(event.target) || document.querySelector("dialog[open]")) return;
    let key = keyName(event);
    if (key === "z" && event.shiftKey) key = "y";
    const undoing = key === "z" || key === "y";
    if (event.altKey || ((event.ctrlKey || event.metaKey) && !undoing)) return;
    const onControl = event.target instanceof Element && event.target.matches("a, button, summary");
    if (onControl && (key === " " || key === "enter")) return;
    const column = columnOf(event);
    const choose = (at: number) => () => controls.whenKnown([at], () => hand.chooseColumn(at));
    const act = bindings[key] ?? (column === null ? null : choose(column));
    if (!act) return;
    event.preventDefault();
    // A key held down may run through undos, but must not deal the whole stock.
    if (!event.repeat || undoing || key.startsWith("arrow")) act();
    if (column !== null) document.body.classList.add("uses-keys");
  });
}
