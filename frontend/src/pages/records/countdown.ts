import { clockText } from "../../lib/time.ts";

/** Counts down from the server's figure, so a device with the wrong date shows the right wait. */
export function countDown(timer: HTMLElement, atZero: () => void): void {
  // Unlike performance.now(), this keeps running while a phone sleeps.
  const end = Date.now() + Number(timer.dataset.secondsLeft) * 1000;
  const ticking = setInterval(() => {
    const left = Math.ceil((end - Date.now()) / 1000);
    timer.textContent = clockText(Math.max(left, 0));
    if (left < 0) {
      clearInterval(ticking);
      atZero();
    }
  }, 1000);
}
