/** Clocks that run on from the server's figures, so a device with the wrong date shows the right time. */

const TICK_MS = 200;

/** Counts seconds up from its last setting. */
export class Clock {
  private base = 0;
  private since: { wall: number; awake: number } | null = null;

  get seconds(): number {
    if (!this.since) return this.base;
    // `performance.now()` stands still while a phone sleeps, and the date may be set back.
    const { wall, awake } = this.since;
    return this.base + Math.max(Date.now() - wall, performance.now() - awake) / 1000;
  }

  set(running: boolean, seconds = this.seconds): void {
    this.base = seconds;
    this.since = running ? { wall: Date.now(), awake: performance.now() } : null;
  }
}

/** Calls `show` with the whole seconds that are left, at each `set` and whenever they change. */
export class Countdown {
  private readonly clock = new Clock();
  private readonly show: (left: number) => void;
  private ticking?: ReturnType<typeof setInterval>;

  constructor(show: (left: number) => void) {
    this.show = show;
  }

  get left(): number {
    return Math.max(0, Math.ceil(-this.clock.seconds));
  }

  /** Takes the server's word on how many seconds are left. */
  set(seconds: number): void {
    let shown: number | undefined;
    const tick = (): void => {
      const { left } = this;
      if (left === 0) this.stop();
      if (left !== shown) this.show(left);
      shown = left;
    };
    this.clock.set(true, -seconds);
    this.stop();
    this.ticking = setInterval(tick, TICK_MS);
    tick();
  }

  stop(): void {
    clearInterval(this.ticking);
  }
}
