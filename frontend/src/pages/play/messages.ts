import { byId, create } from "../../lib/dom.ts";

export interface Offer {
  label: string;
  act(): void;
}

const LOG_LENGTH = 6;
let fade = 0;

/** Tells a screen reader, and shows nothing. */
export function announce(words: string): void {
  const log = byId("log");
  create("p", "", log).textContent = words;
  if (log.childElementCount > LOG_LENGTH) log.firstElementChild?.remove();
}

/** Shows and announces a message. One with offers, even none, stays until the next move. */
export function say(words: string, offers?: readonly Offer[]): void {
  const message = byId("message");
  message.replaceChildren();
  create("p", "", message).textContent = words;
  for (const offer of offers ?? []) {
    const button = create("button", "small", message);
    button.textContent = offer.label;
    button.addEventListener("click", () => offer.act());
  }
  message.hidden = false;
  announce(words);
  clearTimeout(fade);
  if (!offers) fade = window.setTimeout(hideMessage, 2500 + words.length * 45);
}

export function hideMessage(): void {
  byId("message").hidden = true;
}
