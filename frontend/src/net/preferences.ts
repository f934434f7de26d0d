import { ApiError, NetworkError, request } from "./api.ts";
import { readStored, writeStored } from "./storage.ts";

const DEFAULTS = {
  suits: "1",
  rule: "standard",
  difficulty: "any",
  undo: "on",
  sound: "off",
  theme: "system",
  deck: "two-colour",
  felt: "green",
  back: "red",
  hand: "right",
  tap: "select",
  print: "normal",
  dimming: "full",
  figures: "shown",
  numbers: "off",
};

export type Choices = typeof DEFAULTS;

interface Kept {
  version: 1;
  choices: Partial<Choices>;
  /** Changes that the account has yet to hear of. */
  unsent: Partial<Choices>;
}

const KEY = "spider.preferences";

/** A player's settings. They belong to the account; the browser's copy serves until it answers. */
export class Preferences extends EventTarget {
  private readonly kept: Kept = readStored<Kept>(KEY) ?? { version: 1, choices: {}, unsent: {} };

  get choices(): Choices {
    return { ...DEFAULTS, ...this.kept.choices, ...this.kept.unsent };
  }

  /** Whether the player has ever set it. */
  has(name: keyof Choices): boolean {
    return name in this.kept.choices || name in this.kept.unsent;
  }

  set(changes: Partial<Choices>): void {
    this.kept.unsent = { ...this.kept.unsent, ...changes };
    this.changed();
    void this.sync();
  }

  /** Sends what is unsent and takes in the account's settings. A failure leaves both for later. */
  async sync(): Promise<void> {
    const { unsent } = this.kept;
    try {
      const { data } = await (Object.keys(unsent).length > 0
        ? request<{ preferences: Partial<Choices> }>("PATCH", "/me", { preferences: unsent })
        : request<{ preferences: Partial<Choices> }>("GET", "/me"));
      // A newer change has its own request under way, whose answer is the one to keep.
      if (this.kept.unsent !== unsent) return;
      Object.assign(this.kept, { choices: data.preferences, unsent: {} });
      this.changed();
    } catch (error) {
      if (!(error instanceof ApiError || error instanceof NetworkError)) throw error;
    }
  }

  private changed(): void {
    writeStored(KEY, this.kept);
    this.dispatchEvent(new Event("change"));
  }
}
