/** One seed's chance, clock and server. `tests/simulation/` answers, on the two pipes that it names. */

import { readSync, writeSync } from "node:fs";
import { setImmediate as settle } from "node:timers/promises";

/** Ten minutes before a midnight. */
const START = Date.UTC(2026, 5, 10, 23, 50);

const [ANSWERS = 0, QUESTIONS = 1] = process.argv.slice(2).map(Number);

/** Sends one JSON line, and waits for one. */
export function ask<T>(question: object): T {
  const text = Buffer.from(`${JSON.stringify(question)}\n`);
  for (let at = 0; at < text.length; ) at += writeSync(QUESTIONS, text, at);
  const chunks = [];
  do {
    const chunk = Buffer.allocUnsafe(1 << 16);
    const size = readSync(ANSWERS, chunk);
    if (size === 0) process.exit(0);
    chunks.push(chunk.subarray(0, size));
  } while (chunks.at(-1)?.at(-1) !== 10);
  return JSON.parse(Buffer.concat(chunks).toString());
}

export interface ServerEvent {
  player: number;
  name: string;
  data: object;
}

export class World {
  now = START;
  /** In a calm world no request is lost or late, no device goes offline and no tab crashes. */
  readonly calm: boolean;
  faulty: boolean;
  /** The open streams. Each hears of every event, and passes on its own player's. */
  readonly streams = new Set<(event: ServerEvent) => void>();
  readonly steps: string[] = [];
  readonly faults: string[] = [];
  private state: number;
  private timers = new Map<number, { at: number; act: () => void }>();
  private lastTimer = 0;

  constructor(seed: number) {
    this.state = Math.imul(seed, 0x9e3779b1);
    this.calm = seed % 3 === 0;
    this.faulty = !this.calm;
  }

  /** From 0 to 1, by a counter and a hash. */
  random(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.random() < probability;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[Math.floor(this.random() * choices.length)] as T;
  }

  note(step: string): void {
    this.steps.push(`${new Date(this.now).toISOString().slice(11, 23)} ${step}`);
  }

  fault(words: string): void {
    this.note(`FAULT: ${words}`);
    this.faults.push(words);
  }

  server<T>(action: string, details: object = {}): T {
    const [answer, events] = ask<[T, ServerEvent[]]>({ action, now: this.now, ...details });
    for (const event of events) for (const stream of this.streams) stream(event);
    return answer;
  }

  after(ms: number, act: () => void): number {
    this.timers.set(++this.lastTimer, { at: this.now + ms, act });
    return this.lastTimer;
  }

  cancel(timer: number): void {
    this.timers.delete(timer);
  }

  /** Lets so much time pass, or less if `done` comes true first. */
  async pass(ms: number, done = (): boolean => false): Promise<void> {
    const end = this.now + ms;
    for (await settle(); !done(); await settle()) {
      const [next] = [...this.timers].sort(([, a], [, b]) => a.at - b.at);
      if (!next || next[1].at > end) {
        this.now = end;
        return;
      }
      this.timers.delete(next[0]);
      this.now = Math.max(this.now, next[1].at);
      next[1].act();
    }
  }
}
