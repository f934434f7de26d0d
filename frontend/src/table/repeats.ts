/** A key that bounces and a button that is tapped twice act once. */

import { DOUBLE_TAP_MS, FINGER_PX } from "./pointer.ts";

/** Quicker than anyone presses twice on purpose. */
const BOUNCE_MS = 120;
/** Buttons that are meant to be pressed many times running. */
const REPEATABLE = "#undo, #redo, #holding *, .keypad *, #column-tools *";

/** The key's name in lower case. On a layout with no Latin letters, the letter in its place. */
export function keyName({ key, code }: KeyboardEvent): string {
  const letter = /^[ -~]$/.test(key) ? undefined : /^Key(.)$/.exec(code)?.[1];
  return (letter ?? key).toLowerCase();
}

export function isTyping(target: EventTarget | null): boolean {
  if (!(target instanceof HTMLElement)) return false;
  return target.isContentEditable || target.matches("input, textarea, select");
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function ignoreRepeatedKeys(): void {
  let last = { key: "", time: 0 };
  const check = (event: KeyboardEvent): void => {
    const [key, target] = [keyName(event), event.target as Element];
    if (isTyping(target) || !/^(.|enter)$/.test(key)) return;
    const pressesControl = (key === " " || key === "enter") && target.matches("a, button, summary");
    const deals = pressesControl ? target.matches("#deal, .stock") : key === "d" || key === " ";
    // A held key may run through undos, which `keys.ts` decides.
    if (event.repeat) {
      if (pressesControl && !target.matches(REPEATABLE)) swallow(event);
      return;
    }
    const limit = deals ? DOUBLE_TAP_MS : BOUNCE_MS;
    // Each column is a button of its own, which Enter presses in turn.
    const pressed = `${key} ${event.shiftKey} ${target.getAttribute("data-column")}`;
    if (pressed === last.key && event.timeStamp - last.time < limit) swallow(event);
    else last = { key: pressed, time: event.timeStamp };
  };
  addEventListener("keydown", check, { capture: true });
  addEventListener("pointerdown", () => Object.assign(last, { key: "" }));
}

/** The second tap may land on whatever the first has put there, such as a dialog's button. */
function ignoreRepeatedTaps(): void {
  let last: { x: number; y: number; time: number; limit: number } | null = null;
  let byFinger = false;
  const isRepeat = ({ clientX, clientY, timeStamp }: MouseEvent): boolean =>
    !!last &&
    timeStamp - last.time < last.limit &&
    Math.hypot(clientX - last.x, clientY - last.y) < FINGER_PX / 2;
  const press = (event: PointerEvent): void => {
    byFinger = event.pointerType !== "mouse";
    // The cards act on pointer events, before any click.
    if (byFinger && isRepeat(event)) event.stopPropagation();
  };
  const click = (event: MouseEvent): void => {
    // A click that a key or a screen reader made has no count of clicks, and Safari counts no taps.
    if (event.detail === 0) return;
    if ((byFinger || event.detail > 1) && isRepeat(event)) {
      swallow(event);
      return;
    }
    // Deal has a stricter rule, which it shares with the stock.
    const button = (event.target as Element).closest("button:not(#deal)");
    const limit = button?.matches(REPEATABLE) ? BOUNCE_MS : DOUBLE_TAP_MS;
    last = button && { x: event.clientX, y: event.clientY, time: event.timeStamp, limit };
  };
  addEventListener("pointerdown", press, { capture: true });
  addEventListener("click", click, { capture: true });
}

export function ignoreRepeatedPresses(): void {
  ignoreRepeatedKeys();
  ignoreRepeatedTaps();
}
