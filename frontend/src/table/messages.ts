import { byId, create } from "../lib/dom.ts";

export interface Offer {
  label: string;
  act(): void;
}

interface Message {
  words: string;
  offers?: readonly Offer[];
  /** Shown between the words and the offers. */
  detail?: HTMLElement;
}

const LOG_LENGTH = 6;
let fade = 0;
let shown: Message | null = null;
/** Shown whenever there is nothing else to say. */
let standing: Message | null = null;
/** A request that waits for the player's next move, and what to do once it is withdrawn. */
let prompt: (Message & { withdraw(): void }) | null = null;

/** Tells a screen reader, and shows nothing. */
export function announce(words: string): void {
  const log = byId("log");
  create("p", "", log).textContent = words;
  if (log.childElementCount > LOG_LENGTH) log.firstElementChild?.remove();
}

function show(message: Message | null): void {
  if (message === shown) return;
  shown = message;
  clearTimeout(fade);
  const box = byId("message");
  box.hidden = !message;
  box.replaceChildren();
  if (!message) return;
  create("p", "", box).textContent = message.words;
  if (message.detail) box.append(message.detail);
  for (const offer of message.offers ?? []) {
    const button = create("button", "small", box);
    button.textContent = offer.label;
    button.addEventListener("click", () => offer.act());
  }
}

/** Shows and announces a message. One with offers, even none, stays until the next move. */
export function say(words: string, offers?: readonly Offer[], detail?: HTMLElement): void {
  if (offers) withdrawPrompt();
  show({ words, offers, detail });
  announce(words);
  if (!offers) fade = window.setTimeout(() => show(prompt ?? standing), 2500 + words.length * 45);
}

/** Asks for something. It comes back after a passing message, and anything else withdraws it. */
export function sayPrompt(words: string, offers: readonly Offer[], withdraw: () => void): void {
  say(words, offers);
  prompt = { words, offers, withdraw };
}

function withdrawPrompt(): void {
  prompt?.withdraw();
  prompt = null;
}

/** Sets the message that outlasts moves and other messages. Null removes it. */
export function setStandingMessage(words: string | null, offers: readonly Offer[]): void {
  const covered = shown !== standing;
  standing = words ? { words, offers } : null;
  if (!covered) show(standing);
  if (words) announce(words);
}

export function hideMessage(): void {
  withdrawPrompt();
  show(standing);
}

/** The player has read what is showing, so even a standing message goes. */
export function dismissMessage(): void {
  if (shown === standing) standing = null;
  hideMessage();
}
