import { ApiError, isTemporary, type Method, NetworkError, sendOwned } from "./api.ts";
import { isOwn, signedIn } from "./owner.ts";
import * as queue from "./queue.ts";
import * as saves from "./saves.ts";
import { askToPersist } from "./storage.ts";
import { inTurn } from "./turns.ts";
import * as uploads from "./uploads.ts";

export type Link = "fine" | "slow" | "down";

/** The server's answer or its refusal. Null while the request has to wait. */
export type Fate<T> = T | ApiError | null;

const SLOW_MS = 1500;
/** How long what can go on without the server waits for it. */
const PATIENCE_MS = 5000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 8000;

/**
 * Sends the work of whoever is signed in, and tries again until it is answered: what each game's
 * save holds, older games first, and then the queued requests.
 * Fires `change` when the link changes, and `answer`, with a game's id, when its save may have.
 */
export class Outbox extends EventTarget {
  link: Link = "fine";
  /** The game that this tab shows, and the name by which the server knows this showing of it. */
  screen: { game: string; id: string } | null = null;
  /** By id, the games and requests that the server won't take from whoever is signed in. */
  readonly barred = new Map<string, ApiError>();
  /** Games whose history must be fetched, each with the refusal that showed it, if any. */
  private readonly stale = new Map<string, ApiError | undefined>();
  private readonly fates = new Map<string, unknown>();
  /** By id, who waits to hear of a request that had to wait. */
  private readonly listeners = new Map<string, () => void>();
  private fetching: string | null = null;
  private sending: Promise<void> | null = null;
  private leaving: Promise<unknown> | null = null;
  /** The last request failed or outlasted our patience, so nothing waits for the next. */
  private stalled = false;
  private player = signedIn();
  private timer = 0;
  private retryMs = FIRST_RETRY_MS;

  constructor() {
    super();
    addEventListener("online", () => {
      this.stalled = false;
      void this.flush();
    });
    addEventListener("storage", () => {
      if (this.player === signedIn()) return;
      this.player = signedIn();
      this.barred.clear();
      if (this.screen) this.refresh(this.screen.game);
    });
  }

  /** Sends now, unless it is waiting to try again. */
  wake(): void {
    if (this.retryMs === FIRST_RETRY_MS) void this.flush();
  }

  /** Sends now. Resolves once nothing is left to send, or the link is down. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.sending ??= this.sendAll();
    return this.sending;
  }

  /**
   * Keeps a request until the server has answered it. It must be harmless to send twice.
   * If it has to wait, `later` hears its fate, or null if another tab sent it.
   */
  async send<T>(
    method: Method,
    path: string,
    body: object,
    later?: (fate: Fate<T>) => void,
  ): Promise<Fate<T>> {
    const id = queue.add(method, path, body);
    await this.flush();
    const fate = this.takeFate<T>(id);
    if (!fate && later) this.listeners.set(id, () => later(this.takeFate<T>(id)));
    return fate;
  }

  private takeFate<T>(id: string): Fate<T> {
    const fate = (this.fates.get(id) ?? null) as Fate<T>;
    this.fates.delete(id);
    return fate;
  }

  private tellListeners(): void {
    for (const [id, tell] of this.listeners) {
      if (queue.waiting().some((each) => each.id === id)) continue;
      this.listeners.delete(id);
      tell();
    }
  }

  /** Asks for the server's history, in case the game has changed elsewhere. */
  refresh(id: string): void {
    this.barred.delete(id);
    this.markStale(id);
    this.wake();
  }

  /** Whether the server is about to say how this game stands. */
  awaits(id: string): boolean {
    const save = saves.load(id);
    if (!save || this.stalled || !this.maySend(save)) return false;
    return save.unborn ? saves.hasUpload(save) : this.stale.has(id) || this.fetching === id;
  }

  /** Waits for the work, but not on a network that hangs or is down. */
  async patiently<T>(work: Promise<T>): Promise<T | undefined> {
    let timer = 0;
    const late = new Promise<undefined>((resolve) => {
      if (this.stalled) return resolve(undefined);
      timer = window.setTimeout(() => resolve(void this.stall()), PATIENCE_MS);
    });
    return Promise.race([work, late]).finally(() => clearTimeout(timer));
  }

  /** Says which game this tab shows, if any. The one before leaves at once, in one request. */
  setScreen(game: string | null): void {
    const last = this.screen;
    if (last && last.game !== game) this.leave(last);
    if (last?.game !== game) this.screen = game ? { game, id: newScreenId() } : null;
    if (!game) return;
    saves.update(game, (save) => save.pause !== "asked" && saves.startClock(save));
    this.refresh(game);
  }

  /** The page may be closing, so this waits for no lock and no earlier answer. */
  private leave({ game, id }: { game: string; id: string }): void {
    const save = saves.load(game);
    if (save?.game.status !== "playing") return;
    if (!save.unborn) {
      save.left ??= id;
      saves.stopClock(save);
      saves.store(save);
    }
    if (!this.maySend(save)) return;
    this.leaving = uploads
      .sendLast(save)
      .then((again) => again && this.markStale(game))
      .catch((error) => {
        // If the page lives on, it sends the same again in the usual way.
        if (!(error instanceof ApiError || error instanceof NetworkError)) throw error;
      })
      .then(() => {
        this.announce(game);
        this.wake();
      });
  }

  private async sendAll(): Promise<void> {
    try {
      do await inTurn(() => this.sendOne());
      while (this.nextSave() ?? this.nextRequest());
    } catch (error) {
      if (!isTemporary(error)) throw error;
      const asked = error instanceof ApiError ? error.retryAfter * 1000 : 0;
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => void this.flush(), Math.max(asked, this.retryMs));
      this.retryMs = Math.min(this.retryMs * 2, LAST_RETRY_MS);
      // A rate limit slows the game, but does not make it an offline one.
      this.link = asked ? "slow" : "down";
      this.stall();
      // Now the storage holds the only copy of something.
      if (saves.loadAll().some(({ unsent }) => unsent.length > 0)) askToPersist();
    } finally {
      this.sending = null;
    }
  }

  private maySend(save: saves.Save): boolean {
    return isOwn(save) && !this.barred.has(save.game.id);
  }

  private nextSave(): saves.Save | undefined {
    return saves.loadAll().find((save) => {
      const wanted = saves.hasUpload(save) || (this.stale.has(save.game.id) && !save.unborn);
      return wanted && this.maySend(save);
    });
  }

  private nextRequest(): queue.Queued | undefined {
    return queue.waiting().find(({ id }) => !this.barred.has(id));
  }

  private async sendOne(): Promise<void> {
    const timers = [
      setTimeout(() => this.link === "fine" && this.setLink("slow"), SLOW_MS),
      setTimeout(() => this.stall(), PATIENCE_MS),
    ];
    let save: saves.Save | undefined;
    try {
      if (this.leaving) await this.leaving;
      this.leaving = null;
      save = this.nextSave();
      const queued = save ? undefined : this.nextRequest();
      if (save) await this.sendSave(save);
      if (queued) await this.sendRequest(queued);
      if (save ?? queued) this.stalled = false;
    } finally {
      timers.forEach(clearTimeout);
    }
    this.retryMs = FIRST_RETRY_MS;
    // The news comes first, since a waiting move must not be made on a table that has moved on.
    if (save) this.announce(save.game.id);
    this.tellListeners();
    this.setLink("fine");
  }

  private async sendRequest(queued: queue.Queued): Promise<void> {
    const { id, method, path, body } = queued;
    const fate = await sendOwned(queued, method, path, body).catch(refusalOf);
    if (fate instanceof ApiError && isAboutThePlayer(fate)) return void this.barred.set(id, fate);
    queue.remove(id);
    this.fates.set(id, fate);
  }

  private async sendSave(save: saves.Save): Promise<void> {
    const { id } = save.game;
    const screen = this.screen?.game === id ? this.screen.id : undefined;
    const refusal = this.stale.get(id);
    const step = uploads.nextStep(save, this.stale.has(id), refusal);
    if (step === uploads.fetchHistory) {
      this.stale.delete(id);
      this.fetching = id;
    }
    try {
      if (await step(save, screen, refusal)) this.markStale(id);
      // The server has forgotten this screen, so it arrives again under a new name.
      if (step === uploads.sendStop && this.screen?.game === id) {
        this.screen = { game: id, id: newScreenId() };
        this.markStale(id);
      }
    } catch (error) {
      if (this.fetching) this.stale.set(id, refusal);
      this.settle(save, refusalOf(error));
    } finally {
      this.fetching = null;
    }
  }

  /** A refusal is settled by fetching the true game, unless that can't help. */
  private settle(save: saves.Save, refusal: ApiError): void {
    const { id } = save.game;
    if (refusal.status === 404 && uploads.takeDeletion(id)) return;
    const unfetchable = this.fetching || save.unborn || refusal.status === 404;
    (unfetchable || isAboutThePlayer(refusal) ? this.barred : this.stale).set(id, refusal);
  }

  private markStale(id: string): void {
    if (!this.stale.has(id)) this.stale.set(id, undefined);
  }

  private announce(id: string): void {
    this.dispatchEvent(new CustomEvent("answer", { detail: id }));
  }

  private stall(): void {
    this.stalled = true;
    this.dispatchEvent(new Event("change"));
  }

  private setLink(link: Link): void {
    if (this.link === link) return;
    this.link = link;
    this.dispatchEvent(new Event("change"));
  }
}

function newScreenId(): string {
  return saves.newId().slice(-12);
}

/** Throws again whatever may pass. */
function refusalOf(error: unknown): ApiError {
  if (isTemporary(error) || !(error instanceof ApiError)) throw error;
  return error;
}

function isAboutThePlayer({ status }: ApiError): boolean {
  return status === 401 || status === 403;
}

/** A page has one. */
export const outbox = new Outbox();
