/** The time shown on the table. The server keeps the real one; this runs between its answers. */
export class Clock {
  private base = 0;
  private since: number | null = null;

  get seconds(): number {
    return this.base + (this.since === null ? 0 : (performance.now() - this.since) / 1000);
  }

  set(running: boolean, seconds = this.seconds): void {
    this.base = seconds;
    this.since = running ? performance.now() : null;
  }
}
