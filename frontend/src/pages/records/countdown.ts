/** Counts down from the server's figure, so a device with the wrong date shows the right wait. */
export function countDown(timer: HTMLElement, atZero: () => void): void {
  // Unlike performance.now(), this keeps running while a phone sleeps.
  const end = Date.now() + Number(timer.dataset.secondsLeft) * 1000;
  const ticking = setInterval(() => {
    const left = Math.ceil((end - Date.now()) / 1000);
    timer.textContent = clock(Math.max(left, 0));
    if (left < 0) {
      clearInterval(ticking);
      atZero();
    }
  }, 1000);
}

function clock(seconds: number): string {
  const two = (part: number) => String(part).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const lead = minutes >= 60 ? `${Math.floor(minutes / 60)}:${two(minutes % 60)}` : minutes;
  return `${lead}:${two(seconds % 60)}`;
}
