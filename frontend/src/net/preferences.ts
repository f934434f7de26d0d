import { ApiError, NetworkError, request } from "./api.ts";
import { outbox } from "./outbox.ts";
import { isOwn, type Owned, signedIn } from "./owner.ts";
import { waiting } from "./queue.ts";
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

interface Kept extends Owned {
  choices: Partial<Choices>;
}

interface Me {
  preferences: Partial<Choices>;
}

const KEY = "spider.preferences";

function unsentChoices(): Partial<Choices> {
  const changes = waiting().filter(({ path }) => path === "/me");
  return Object.assign({}, ...changes.map(({ body }) => (body as Me).preferences));
}

function storedChoices(): Partial<Choices> {
  const kept = readStored<Kept>(KEY);
  return { ...(kept && isOwn(kept) && kept.choices), ...unsentChoices() };
}

/** A player's settings. They belong to the account; the browser's copy serves until it answers. */
export class Preferences extends EventTarget {
  private chosen = storedChoices();
  private changes = 0;

  get choices(): Choices {
    return { ...DEFAULTS, ...this.chosen };
  }

  /** Whether the player has ever set it. */
  has(name: keyof Choices): boolean {
    return name in this.chosen;
  }

  set(preferences: Partial<Choices>): void {
    const change = ++this.changes;
    this.keep({ ...this.chosen, ...preferences });
    void outbox.send<Me>("PATCH", "/me", { preferences }).then((me) => {
      if (me && !(me instanceof ApiError) && change === this.changes) this.keep(me.preferences);
    });
  }

  /** Takes in the account's settings. A failure leaves the browser's copy. */
  async sync(): Promise<void> {
    const [change, unsent] = [this.changes, unsentChoices()];
    try {
      const { data } = await request<Me>("GET", "/me");
      // A newer change has its own request under way, whose answer is the one to keep.
      if (change === this.changes) this.keep({ ...data.preferences, ...unsent });
    } catch (error) {
      if (!(error instanceof ApiError || error instanceof NetworkError)) throw error;
    }
  }

  private keep(choices: Partial<Choices>): void {
    this.chosen = choices;
    writeStored(KEY, { version: 1, owner: signedIn(), choices } satisfies Kept);
    this.dispatchEvent(new Event("change"));
  }
}
