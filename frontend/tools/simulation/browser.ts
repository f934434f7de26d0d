/** As much of a browser as `net/` needs, on a network that loses, delays and repeats. */

import { createContext, Script } from "node:vm";
import { build, type Rolldown } from "vite";
import type { Games, Host } from "../../src/net/games.ts";
import type { Outbox } from "../../src/net/outbox.ts";
import type { Preferences } from "../../src/net/preferences.ts";
import type * as Inside from "./inside.ts";
import { Stream } from "./streams.ts";
import type { World } from "./world.ts";

interface Reply {
  status: number;
  body: string;
  session: string;
}

const [bundle] = (await build({
  configFile: false,
  logLevel: "silent",
  build: {
    write: false,
    minify: false,
    lib: { entry: `${import.meta.dirname}/inside.ts`, formats: ["iife"], name: "inside" },
  },
})) as Rolldown.RolldownOutput[];
const CODE = new Script(
  `Date.now = now; Math.random = random; window = globalThis; ${bundle?.output[0].code}`,
);

export class Device {
  readonly name: string;
  /** A site on plain HTTP has none. */
  readonly hasLocks: boolean;
  /** Some proxies let no stream through. */
  readonly hasStreams: boolean;
  readonly storage: Record<string, string> = {};
  tabs: Tab[] = [];
  /** Which of the two people has it. */
  person = 0;
  /** All who have had it. */
  readonly people = new Set([0]);
  online = true;
  /** While it sleeps: since when, and what its pages will do on waking. */
  sleep: { since: number; due: (() => void)[] } | null = null;
  session = "";
  /** The cookie that says who last played here. */
  played = "";
  lock: Promise<unknown> = Promise.resolve();

  constructor(world: World, name: string) {
    this.name = name;
    this.hasLocks = world.chance(0.7);
    this.hasStreams = world.chance(0.8);
  }

  /** Takes the cookies of a sign-in. */
  keep(world: World, session: string): void {
    const [id = ""] = world.server<string>("ids", { session }).split(" ");
    Object.assign(this, { session, played: id });
  }
}

export class Tab {
  readonly device: Device;
  readonly code: typeof Inside;
  readonly outbox: Outbox;
  readonly games: Games;
  readonly preferences: Preferences;
  stream: Stream | null = null;
  hidden = false;
  private readonly world: World;
  private readonly events = new EventTarget();
  private readonly closing = Promise.withResolvers<void>();
  private readonly timers = new Set<number>();
  private open = true;

  constructor(world: World, device: Device, kinds: string, host: Host) {
    this.world = world;
    this.device = device;
    const page = createContext(this.globals(kinds));
    CODE.runInContext(page);
    this.code = page.inside;
    this.code.sendWaitingWork();
    this.outbox = this.code.outbox;
    this.preferences = new this.code.Preferences();
    this.games = new this.code.Games(this.outbox, host);
    device.tabs.push(this);
  }

  /** An event of the window or the document. */
  fire(name: string): void {
    this.events.dispatchEvent(new Event(name));
  }

  setHidden(hidden: boolean): void {
    if (hidden === this.hidden) return;
    this.hidden = hidden;
    this.fire("visibilitychange");
  }

  /** Its requests still arrive, but it hears no answer. */
  close(): void {
    this.open = false;
    this.stream?.close();
    this.closing.resolve();
    this.device.tabs = this.device.tabs.filter((tab) => tab !== this);
  }

  /** A timer of this page. It stands still while the device sleeps. */
  after(ms: number, act: () => unknown): number {
    const run = (): void => {
      if (!this.open || !this.timers.has(timer)) return;
      if (this.device.sleep) this.device.sleep.due.push(() => this.world.after(ms / 2, run));
      else act();
    };
    const timer = this.world.after(ms, run);
    this.timers.add(timer);
    return timer;
  }

  private globals(kinds: string): object {
    const { world, device } = this;
    const tab = this;
    const addEventListener = this.events.addEventListener.bind(this.events);
    // A page from the offline cache names nobody.
    const player = device.online ? world.server("ids", { session: device.session }) : undefined;
    const localStorage = Object.setPrototypeOf(device.storage, {
      getItem: (key: string) => device.storage[key] ?? null,
      setItem: (key: string, value: string) => this.store(key, value),
      removeItem: (key: string) => this.store(key),
    });
    const locks = {
      request: (_: string, { steal }: LockOptions, work: () => Promise<void>) => {
        if (steal) device.lock = Promise.resolve();
        // A page that is left may be frozen with its lock.
        const freed = world.chance(0.5) ? this.closing.promise : new Promise(() => {});
        const turn = device.lock.then(() => (this.open ? work() : new Promise(() => {})));
        device.lock = Promise.race([turn.catch(() => {}), Promise.all([device.lock, freed])]);
        return turn;
      },
    };
    return {
      ...{
        Event,
        CustomEvent,
        EventTarget,
        console,
        localStorage,
        addEventListener,
        queueMicrotask,
      },
      now: () => world.now,
      random: () => world.random(),
      performance: { now: () => world.now, getEntriesByType: () => [] },
      setTimeout: (act: () => void, ms: number) => this.after(Math.max(ms, 0), act),
      clearTimeout: (timer: number) => this.timers.delete(timer) && world.cancel(timer),
      EventSource: class extends Stream {
        constructor(url: string) {
          super(world, tab, url);
          tab.stream = this;
        }
      },
      crypto: { getRandomValues: (bytes: Uint8Array) => bytes.map(() => world.random() * 256) },
      navigator: device.hasLocks ? { locks } : {},
      document: {
        addEventListener,
        get cookie() {
          return `played=${device.played}`;
        },
        get hidden() {
          return tab.hidden;
        },
        documentElement: { dataset: { player } },
        getElementById: () => ({ textContent: kinds }),
      },
      matchMedia: () => ({}),
      AbortController,
      fetch: (path: string, request: RequestInit) => this.fetch(path, request),
    };
  }

  /** A tab may be frozen, so not every tab hears of every change. */
  private store(key: string, value?: string): void {
    const { world, device } = this;
    if (device.storage[key] === value) return;
    if (value === undefined) delete device.storage[key];
    else device.storage[key] = value;
    for (const tab of device.tabs) {
      const hears = (world.calm && !tab.hidden) || world.chance(0.3);
      if (tab !== this && hears) tab.after(5, () => tab.fire("storage"));
    }
  }

  private fetch(path: string, { method, body, headers }: RequestInit): Promise<unknown> {
    const { world, device } = this;
    if (!this.open) return new Promise(() => {});
    const fault =
      world.faulty && world.chance(0.15) && world.pick(["lost", "unanswered", "slow", "repeated"]);
    const delay = (): number => (fault === "slow" ? 6000 : 100) * world.random();
    const request = { method, path, body, headers, session: device.session, person: device.person };
    const deliver = (): Reply => {
      // Of two guests that a device asks for at once, the site makes one.
      if (path.endsWith("/guests")) request.session ||= device.session;
      const reply = world.server<Reply>("request", request);
      world.note(
        `  ${device.name} ${method} ${path} ${body?.toString().slice(0, 150) ?? ""} → ${reply.status} ${fault || ""}`,
      );
      return reply;
    };
    return new Promise((resolve, reject) => {
      const fail = (): void => void this.after(delay(), () => reject(new TypeError()));
      if (!device.online || fault === "lost") return fail();
      if (fault === "repeated") world.after(200 + 8000 * world.random(), deliver);
      world.after(delay(), () => {
        const { status, body, session } = deliver();
        if (session && !device.session) device.keep(world, session);
        if (fault === "unanswered") return fail();
        const headers = new Map([["Content-Type", "application/json"]]);
        const response = { status, ok: status < 400, headers, text: async () => body };
        this.after(delay(), () => resolve(response));
      });
    });
  }
}
