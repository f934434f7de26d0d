/** Tabs take turns to send. That only spares requests: any of them may be repeated harmlessly. */

const LOCK = "spider.outbox";
/**
 * A frozen tab keeps its lock, and so does a page that Firefox keeps for the Back button.
 * The wait is short, since a move must still reach the other screens within a second.
 */
const LONGEST_WAIT_MS = 200;

export function inTurn(send: () => Promise<void>): Promise<void> {
  // Plain HTTP has no locks, and a hidden page may be frozen at any moment.
  if (!navigator.locks || document.hidden) return send();
  return new Promise((resolve) => {
    let sending: Promise<void> | undefined;
    const begin = (): Promise<void> => {
      clearTimeout(impatience);
      sending ??= send();
      resolve(sending);
      return sending;
    };
    const ask = (steal: boolean): void => {
      navigator.locks.request(LOCK, { steal }, begin).catch(() => void begin());
    };
    const impatience = setTimeout(() => ask(true), LONGEST_WAIT_MS);
    ask(false);
  });
}
