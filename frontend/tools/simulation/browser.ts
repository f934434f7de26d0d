/** As much of a browser as `net/` needs, on a network that loses, delays and repeats. */

import { createContext, Script } from "node:vm";
import { build, type Rolldown } from "vite";
import type { Games, Host } from "../../src/net/games.ts";
import type { Outbox } from "../../src/net/outbox.ts";
import type * as Inside from "./inside.ts";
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
const CODE = new Script(`Date.now = now; window = globalThis; ${bundle?.output[0].code}`);

export class Device {
  readonly name: string;
  /** A site on plain HTTP has none. */
  readonly hasLocks: boolean;
  readonly storage: Record<string, string> = {};
  tabs: Tab[] = [];
  online = true;
  session = "";
  lock: Promise<unknown> = Promise.resolve();

  constructor(name: string, hasLocks: boolean) {
    this.name = name;
    this.hasLocks = hasLocks;
  }
}

export class Tab {
  readonly device: Device;
  readonly code: typeof Inside;
  readonly outbox: Outbox;
  readonly games: Games;
  private readonly world: World;
  private readonly closing = Promise.withResolvers<void>();
  private open = true;

  constructor(world: World, device: Device, kinds: string, host: Host) {
    this.world = world;
    this.device = device;
    const page = createContext(this.globals(kinds));
    CODE.runInContext(page);
    this.code = page.inside;
    if (device.online) {
      this.code.saves.noteAccount(world.server("account", { session: device.session }));
    }
    this.outbox = new this.code.Outbox();
    this.games = new this.code.Games(this.outbox, host);
    device.tabs.push(this);
  }

  /** Its requests still arrive, but it hears no answer. */
  close(): void {
    this.open = false;
    this.closing.resolve();
    this.device.tabs = this.device.tabs.filter((tab) => tab !== this);
  }

  private globals(kinds: string): object {
    const { world, device } = this;
    const localStorage = Object.setPrototypeOf(device.storage, {
      getItem: (key: string) => device.storage[key] ?? null,
      setItem: (key: string, value: string) => this.store(key, value),
      removeItem: (key: string) => Reflect.deleteProperty(device.storage, key),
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
      ...{ Event, CustomEvent, EventTarget, console, localStorage },
      now: () => world.now,
      performance: { now: () => world.now },
      setTimeout: (act: () => void, ms: number) => world.after(ms, () => this.open && act()),
      clearTimeout: (timer: number) => world.cancel(timer),
      crypto: { getRandomValues: (bytes: Uint8Array) => bytes.map(() => world.random() * 256) },
      navigator: device.hasLocks ? { locks } : {},
      document: {
        cookie: "",
        documentElement: { dataset: {} },
        getElementById: () => ({ textContent: kinds }),
      },
      matchMedia: () => ({}),
      AbortController,
      fetch: (path: string, request: RequestInit) => this.fetch(path, request),
    };
  }

  /** A hidden tab may be frozen, so not every tab hears of every change. */
  private store(key: string, value: string): void {
    const { world, device } = this;
    device.storage[key] = value;
    for (const tab of device.tabs) {
      if (world.chance(0.3)) world.after(5, () => tab.open && tab.games?.session?.takeNews());
    }
  }

  private fetch(path: string, { method, body }: RequestInit): Promise<unknown> {
    const { world, device } = this;
    const fault =
      world.faulty && world.chance(0.15) && world.pick(["lost", "unanswered", "slow", "repeated"]);
    const delay = (): number => (fault === "slow" ? 6000 : 100) * world.random();
    const request = { method, path, body, session: device.session };
    const deliver = (): Reply => {
      const reply = world.server<Reply>("request", request);
      world.note(
        `  ${device.name} ${method} ${path} ${body?.toString().slice(0, 150) ?? ""} → ${reply.status} ${fault || ""}`,
      );
      return reply;
    };
    return new Promise((resolve, reject) => {
      const fail = (): void =>
        void world.after(delay(), () => this.open && reject(new TypeError()));
      if (!device.online || fault === "lost") return fail();
      if (fault === "repeated") world.after(200 + 8000 * world.random(), deliver);
      world.after(delay(), () => {
        const { status, body, session } = deliver();
        if (fault === "unanswered") return fail();
        // Of two guests that a device asks for at once, it stays the first.
        device.session ||= session;
        const headers = new Map([["Content-Type", "application/json"]]);
        const response = { status, ok: status < 400, headers, text: async () => body };
        world.after(delay(), () => this.open && resolve(response));
      });
    });
  }
}
