/** `EventSource`, on a stream that can be refused, lose events, or die with no error. */

import type { Tab } from "./browser.ts";
import type { ServerEvent, World } from "./world.ts";

const PING_MS = 20_000;

export class Stream extends EventTarget {
  private readonly world: World;
  private readonly tab: Tab;
  private player = 0;

  constructor(world: World, tab: Tab, url: string) {
    super();
    this.world = world;
    this.tab = tab;
    if (tab.device.online && tab.device.hasStreams) this.player = world.server("redeem", { url });
    if (!this.player) {
      this.send("error");
      return;
    }
    world.streams.add(this.hear);
    this.send("ready");
    this.ping();
  }

  get alive(): boolean {
    return this.world.streams.has(this.hear);
  }

  /** The page isn't told, so this is also how a stream dies in silence. */
  close(): void {
    this.world.streams.delete(this.hear);
  }

  private readonly hear = ({ player, name, data }: ServerEvent): void => {
    const lost = this.world.faulty && this.world.chance(0.15);
    if (player === this.player && !lost) this.send(name, data);
  };

  private ping(): void {
    this.world.after(PING_MS, () => {
      if (!this.alive) return;
      this.send("ping");
      this.ping();
    });
  }

  private send(name: string, data: object = {}): void {
    const event = new MessageEvent(name, { data: JSON.stringify(data) });
    this.tab.after(50, () => (this.alive || name === "error") && this.dispatchEvent(event));
  }
}
