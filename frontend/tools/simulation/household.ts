/** Two people and their devices: who is signed in where, and what becomes of browsers and pages. */

import type { Host } from "../../src/net/games.ts";
import type { Save } from "../../src/net/saves.ts";
import { Device, Tab } from "./browser.ts";
import type { World } from "./world.ts";

/** A line that a table showed, on a numbered deal or else on the deal of the game with this id. */
export interface Shown {
  device: string;
  person: number;
  game: string;
  number: number | null;
  moves: string[];
  /** It was unsent when its browser was cleared. */
  forfeited?: boolean;
}

/** After so long, a table can tell that its stream has died. */
const SHORTEST_SLEEP_MS = 26_000;

export class Household {
  readonly devices: Device[];
  readonly shown: Shown[] = [];
  /** Games whose table lost its player, and so could not stop the clock. */
  readonly abandoned = new Set<string>();
  private readonly world: World;
  private readonly kinds: string;
  private readonly host: Host;

  constructor(world: World, kinds: string, choose: Host["choose"]) {
    this.world = world;
    this.kinds = kinds;
    this.host = { show: () => {}, waitingForDeal: () => {}, choose };
    const names = ["phone", "laptop", "tablet"].slice(world.pick([0, 1]));
    this.devices = names.map((name) => new Device(world, name));
  }

  newTab(device: Device): Tab {
    return new Tab(this.world, device, this.kinds, this.host);
  }

  /** A tab that crashes says no goodbye. */
  leave(tab: Tab): void {
    if (this.world.calm || this.world.chance(0.8)) tab.setHidden(true);
    tab.close();
  }

  switchNetwork(device: Device): void {
    device.online = !device.online;
    for (const tab of device.tabs) {
      if (device.online) tab.fire("online");
      else tab.stream?.close();
    }
  }

  /** Its tables stay on screen, and no event tells them. */
  fallAsleep(device: Device): void {
    device.sleep = { since: this.world.now, due: [] };
    for (const tab of device.tabs) tab.stream?.close();
  }

  async wake(device: Device): Promise<void> {
    if (!device.sleep) return;
    const { since, due } = device.sleep;
    await this.world.pass(Math.max(0, since + SHORTEST_SLEEP_MS - this.world.now));
    device.sleep = null;
    for (const act of due) act();
  }

  /** The new cookie comes a while before the page that names the player. */
  async signIn(device: Device): Promise<void> {
    const asking = { session: device.session, person: device.person };
    device.keep(this.world, this.world.server("sign_in", asking));
    await this.world.pass(this.world.pick([0, 9000]));
    await this.passBy(device);
  }

  async signOut(device: Device): Promise<void> {
    if (!this.isAccount(device)) return;
    this.endSession(device, "no");
    await this.passBy(device);
  }

  /** The other person signs in, perhaps before the first one's offline work could be sent. */
  async handOver(device: Device): Promise<void> {
    const wasOnline = device.online;
    device.online = true;
    if (!device.session || (wasOnline && this.world.chance(0.5))) await this.signIn(device);
    this.endSession(device, "");
    device.person = 1 - device.person;
    device.people.add(device.person);
    await this.signIn(device);
  }

  /** Asked "Played here before?", the person then signs in or starts afresh. */
  async clear(device: Device, storageToo: boolean): Promise<void> {
    this.endSession(device, "");
    if (storageToo) {
      this.forfeit(device, () => true);
      for (const tab of device.tabs) tab.close();
      for (const key of Object.keys(device.storage)) delete device.storage[key];
    }
    if (this.world.chance(0.5)) return this.signIn(device);
    device.played = "no";
    await this.passBy(device);
  }

  private isAccount({ session }: Device): boolean {
    return this.world.server("is_account", { session });
  }

  /** A guest is only a cookie, so what they have yet to send waits for good. */
  private endSession(device: Device, played: string): void {
    if (device.session && !this.isAccount(device)) {
      const guest = Number(this.world.server("ids", { session: device.session }));
      this.forfeit(device, ({ owner }) => owner === guest);
    }
    for (const { games } of device.tabs) this.abandoned.add(games.session?.game.id ?? "");
    Object.assign(device, { session: "", played });
  }

  private forfeit(device: Device, isLost: (save: Save) => boolean): void {
    const texts = Object.entries(device.storage).filter(([key]) => key.startsWith("spider.game."));
    for (const save of texts.map(([, text]) => JSON.parse(text) as Save).filter(isLost)) {
      const line = [...save.stored, ...save.unsent];
      for (const each of this.shown) {
        const unsent = save.unborn || each.moves.length > save.stored.length;
        const inLine = each.moves.every((move, at) => move === line[at]);
        each.forfeited ||= each.device === device.name && unsent && inLine;
      }
    }
  }

  /** Opens a page that has no table, for a moment. */
  private async passBy(device: Device): Promise<void> {
    const tab = this.newTab(device);
    await this.world.pass(this.world.calm ? 1000 : this.world.pick([0, 1000]));
    tab.close();
  }
}
