import { ApiError, NetworkError } from "./api.ts";

export interface Sender {
  hasWork(): boolean;
  /** Makes one request. Throws only what is worth trying again. */
  sendNext(): Promise<void>;
}

export type Link = "fine" | "slow" | "down";

const SLOW_MS = 1500;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 8000;

/** Whether the same request may succeed later. */
export function isTemporary(error: unknown): boolean {
  if (error instanceof ApiError) return error.status === 429 || error.status >= 500;
  return error instanceof NetworkError;
}

/**
 * Sends one request at a time, older games first, and tries again until it is answered.
 * The order matters: starting a game resigns the one before, whose moves must be in by then.
 * Fires `change` when the link changes.
 */
export class Outbox extends EventTarget {
  link: Link = "fine";
  private readonly senders = new Set<Sender>();
  private sending = false;
  private retry = 0;
  private retryMs = FIRST_RETRY_MS;

  add(sender: Sender): void {
    this.senders.add(sender);
    if (!this.retry) void this.flush();
  }

  /** Resolves once nothing is left to send, or the link is down. */
  async drained(): Promise<void> {
    while (this.sending) {
      await new Promise((resolve) => this.addEventListener("rest", resolve, { once: true }));
    }
  }

  private setLink(link: Link): void {
    if (this.link === link) return;
    this.link = link;
    this.dispatchEvent(new Event("change"));
  }

  /** Sends now, without waiting for the next retry. */
  async flush(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    clearTimeout(this.retry);
    this.retry = 0;
    try {
      for (let sender = this.next(); sender; sender = this.next()) await this.send(sender);
    } catch (error) {
      if (!isTemporary(error)) throw error;
      const asked = error instanceof ApiError ? error.retryAfter * 1000 : 0;
      this.retry = window.setTimeout(() => void this.flush(), Math.max(asked, this.retryMs));
      this.retryMs = Math.min(this.retryMs * 2, LAST_RETRY_MS);
      // A rate limit slows the game, but does not make it an offline one.
      this.setLink(asked ? "slow" : "down");
    } finally {
      this.sending = false;
      this.dispatchEvent(new Event("rest"));
    }
  }

  private next(): Sender | undefined {
    return [...this.senders].find((sender) => sender.hasWork());
  }

  private async send(sender: Sender): Promise<void> {
    const slow = setTimeout(() => this.link === "fine" && this.setLink("slow"), SLOW_MS);
    await sender.sendNext().finally(() => clearTimeout(slow));
    this.retryMs = FIRST_RETRY_MS;
    this.setLink("fine");
  }
}
