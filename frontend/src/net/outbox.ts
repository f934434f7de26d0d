import { ApiError, isTemporary } from "./api.ts";
import * as saves from "./saves.ts";
import { inTurn } from "./turns.ts";
import { fetchHistory, sendNext } from "./uploads.ts";

export type Link = "fine" | "slow" | "down";

const SLOW_MS = 1500;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 8000;

/**
 * Sends what every save holds, older games first, and tries again until it is answered.
 * Fires `change` when the link changes, and `answer`, with a game's id, when its save may have.
 */
export class Outbox extends EventTarget {
  link: Link = "fine";
  /** Games that whoever is signed in may not send, with the server's refusal. Their saves wait. */
  readonly barred = new Map<string, ApiError>();
  /** Games whose history must be fetched, each with the refusal that showed it, if any. */
  private readonly stale = new Map<string, ApiError | undefined>();
  private sending: Promise<void> | null = null;
  private timer = 0;
  private retryMs = FIRST_RETRY_MS;

  /** Sends within this many milliseconds, unless it is waiting to try again. */
  wake(withinMs = 0): void {
    if (this.retryMs > FIRST_RETRY_MS) return;
    if (withinMs === 0) void this.flush();
    else this.timer ||= window.setTimeout(() => void this.flush(), withinMs);
  }

  /** Asks for the server's history, in case the game has changed elsewhere. */
  refresh(id: string): void {
    this.barred.delete(id);
    if (!this.stale.has(id)) this.stale.set(id, undefined);
    this.wake();
  }

  /** Sends now. Resolves once nothing is left to send, or the link is down. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = 0;
    this.sending ??= this.sendAll();
    return this.sending;
  }

  private async sendAll(): Promise<void> {
    try {
      do await inTurn(() => this.sendOne());
      while (this.next());
    } catch (error) {
      if (!isTemporary(error)) throw error;
      const asked = error instanceof ApiError ? error.retryAfter * 1000 : 0;
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => void this.flush(), Math.max(asked, this.retryMs));
      this.retryMs = Math.min(this.retryMs * 2, LAST_RETRY_MS);
      // A rate limit slows the game, but does not make it an offline one.
      this.setLink(asked ? "slow" : "down");
    } finally {
      this.sending = null;
    }
  }

  private next(): saves.Save | undefined {
    return saves.loadAll().find((save) => {
      const { id } = save.game;
      const wanted = saves.hasUpload(save) || (this.stale.has(id) && !save.unborn);
      return wanted && saves.isOwn(save) && !this.barred.has(id);
    });
  }

  private async sendOne(): Promise<void> {
    const save = this.next();
    if (save) {
      const slow = setTimeout(() => this.link === "fine" && this.setLink("slow"), SLOW_MS);
      await this.send(save).finally(() => clearTimeout(slow));
    }
    this.retryMs = FIRST_RETRY_MS;
    this.setLink("fine");
    if (save) this.dispatchEvent(new CustomEvent("answer", { detail: save.game.id }));
  }

  private async send(save: saves.Save): Promise<void> {
    const { id } = save.game;
    const fetching = this.stale.has(id) && !save.unborn;
    try {
      const again = await (fetching ? fetchHistory(save, this.stale.get(id)) : sendNext(save));
      if (!again && (fetching || save.unborn)) this.stale.delete(id);
      else if (again && !this.stale.has(id)) this.stale.set(id, undefined);
    } catch (error) {
      if (isTemporary(error) || !(error instanceof ApiError)) throw error;
      // Any other refusal is settled by fetching the true game, unless that is what was refused.
      const hopeless = fetching || save.unborn || [401, 403, 404].includes(error.status);
      (hopeless ? this.barred : this.stale).set(id, error);
    }
  }

  private setLink(link: Link): void {
    if (this.link === link) return;
    this.link = link;
    this.dispatchEvent(new Event("change"));
  }
}
