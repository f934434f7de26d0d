import { sleep } from "../lib/time.ts";
import { numberedDeal } from "../model/numbered.ts";
import { isWon } from "../model/position.ts";
import { ApiError, api, isTemporary, NetworkError, request } from "./api.ts";
import { follow } from "./follow.ts";
import { rulesOf } from "./kinds.ts";
import type { Outbox } from "./outbox.ts";
import { isOwn, signedIn } from "./owner.ts";
import * as saves from "./saves.ts";
import { Session } from "./session.ts";
import { stateOf } from "./state.ts";
import type { Api, Game, GameHistory } from "./types.ts";

interface Terms {
  suits: number;
  relaxed: boolean;
  undo?: boolean;
}

type Numbered = Terms & { kind: "numbered"; number: number };

export type GameOptions =
  | (Terms & { kind: "random"; difficulty?: string })
  | (Terms & { kind: "daily"; date?: string })
  | Numbered;

/** What `Games` needs of the page. */
export interface Host {
  show(session: Session): void;
  /** `open` is in the way of the game that was asked for. */
  choose(open: Api["Game"]): Promise<"continue" | "resign">;
  waitingForDeal(): void;
}

/** The moves that were asked for can't be played on until the game they came from has ended. */
export class HeldError extends Error {}

/** How often a table with no stream asks whether its game has moved on. */
const POLL_SECONDS = 30;

function isOpen(save: saves.Save): boolean {
  if (save.game.status !== "playing" || save.resigning || !isOwn(save)) return false;
  return !saves.isReplaced(save) && !isWon(stateOf(save).history.position);
}

/** What Play goes on with: the first that has a move, and one that was kept apart only after those. */
function toResume(games: readonly Game[]): Game | undefined {
  const fitting = games.filter((game) => rulesOf(game).at_home && !game.held);
  const moved = fitting.filter(({ moves }) => moves > 0);
  return moved.find(({ apart }) => !apart) ?? moved[0] ?? fitting[0];
}

function unbornSave({ suits, number, relaxed, undo }: Numbered): saves.Save {
  const game: Game = {
    ...{ id: saves.newId(), kind: "numbered", suits, number, relaxed, undo, status: "playing" },
    ...{ date: null, par: null, grade: null, moves: 0, seconds: 0, hinted: false, paused: false },
  };
  return { ...saves.saveOf({ game, moves: [], seen: numberedDeal(suits, number) }), unborn: true };
}

function ignoreFailure(error: unknown): void {
  if (![ApiError, NetworkError, HeldError].some((kind) => error instanceof kind)) throw error;
}

/** Finds, starts and restarts games. None of that ends a game unless the player says so. */
export class Games {
  session: Session | null = null;
  private readonly outbox: Outbox;
  private readonly host: Host;
  private following = false;
  private reopening = false;

  constructor(outbox: Outbox, host: Host) {
    this.outbox = outbox;
    this.host = host;
    outbox.addEventListener("answer", (event) => this.takeNews((event as CustomEvent).detail));
    addEventListener("storage", () => {
      this.takeNews();
      // Another tab has left this game, and so stopped its clock.
      if (outbox.screen && this.session?.save.left) outbox.wake();
    });
    const look = (): void => this.session?.setVisible(!document.hidden);
    document.addEventListener("visibilitychange", look);
    addEventListener("pageshow", ({ persisted }) => persisted && look());
    addEventListener("pagehide", () => outbox.screen && this.session?.setVisible(false));
    saves.discardOld();
    outbox.wake();
  }

  async open(id: string): Promise<void> {
    let save = saves.loadCurrent(id);
    if (!save || !isOwn(save) || save.game.held || saves.isReplaced(save)) {
      const wanted =
        save && saves.isReplaced(save) ? (save.apartFrom ?? id) : (save?.game.id ?? id);
      await this.outbox.flush();
      const { data } = await request<GameHistory>("GET", `/games/${wanted}/history`);
      if (data.game.held) throw new HeldError();
      // Another tab may have opened it, and moved, in the meantime.
      const meanwhile = saves.load(wanted);
      const usable = meanwhile && !meanwhile.game.held;
      save = usable ? { ...meanwhile, owner: signedIn() } : saves.saveOf(data);
    }
    this.show(save);
  }

  private show(save: saves.Save): void {
    if (this.session) {
      this.session.onNews = () => {};
      if (this.session.game.id !== save.game.id) this.session.setVisible(false);
    }
    saves.store({ ...save, shownAt: Date.now() });
    this.session = new Session(save, this.outbox);
    this.session.setVisible(!document.hidden);
    this.host.show(this.session);
  }

  private takeNews(answered?: string): void {
    const { session } = this;
    if (!session) return;
    session.takeNews(answered === session.game.id);
    if (!saves.load(session.game.id)) this.reopen(session.game).catch(ignoreFailure);
    else if (answered && !session.save.unborn && session.status === "playing") this.follow();
  }

  /** Has the table follow the player's other screens. The server speaks only if there are any. */
  private follow(): void {
    if (this.following) return;
    this.following = true;
    const refresh = async (): Promise<void> => {
      if (this.outbox.screen && this.session?.game.status === "playing") this.session.refresh();
    };
    const game = ({ id, screen }: { id: string; screen: string }): void => {
      if (id === this.outbox.screen?.game && screen !== this.outbox.screen.id) void refresh();
    };
    follow({ refresh, events: { game }, pollSeconds: POLL_SECONDS });
  }

  /** The table's save has gone. If the game has too, it had no move and its player has signed in. */
  private async reopen({ id, date, suits, number, relaxed, undo }: Game): Promise<void> {
    if (this.reopening) return;
    this.reopening = true;
    try {
      await this.open(id);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      const terms = { suits, relaxed, undo };
      if (date) await this.start({ kind: "daily", date, ...terms });
      else if (number) await this.start({ kind: "numbered", number, ...terms });
      else if (!(await this.resume())) await this.start({ kind: "random", ...terms });
    } finally {
      this.reopening = false;
    }
  }

  /** The open games that this browser keeps, the one that was last on a table first. */
  kept(): saves.Save[] {
    return saves
      .loadRecent()
      .filter((save) => isOpen(save) && !this.outbox.barred.has(save.game.id));
  }

  /** The open games that the server has, the most recently played first. */
  async stored(query = ""): Promise<Api["PaginatedGameList"]> {
    await this.outbox.flush();
    return api("GET", `/games${query || "?status=playing"}`);
  }

  /** Opens the game that the home page goes on with, if there is one. */
  async resume(): Promise<boolean> {
    const here = toResume(
      this.kept().map((save) => ({ ...save.game, moves: saves.lineOf(save).length })),
    );
    const found = this.stored().then(({ results }) => toResume(results) ?? null);
    let game: Game | null | undefined;
    try {
      game = await (here && rulesOf(here).offline ? this.outbox.patiently(found) : found);
    } catch (error) {
      if (!isTemporary(error)) throw error;
    }
    if (game === undefined) game = here;
    if (game) await this.open(game.id);
    return Boolean(game);
  }

  start(options: GameOptions): Promise<void> {
    if (options.kind === "numbered") return this.startNumbered(options);
    const asAsked = ({ relaxed, undo, grade }: Api["Game"]): boolean =>
      relaxed === options.relaxed &&
      undo === (options.undo ?? true) &&
      ("difficulty" in options ? options.difficulty === grade : true);
    return this.create("/games", options, asAsked);
  }

  /** Resigns the game on the table if it is open, and begins its deal again. */
  async restart(): Promise<void> {
    const { session } = this;
    if (!session) return;
    const { id, suits, number, relaxed, undo } = session.game;
    const after = session.history.moveCount;
    if (number && rulesOf(session.game).offline) {
      if (session.status === "playing") session.resign();
      const terms = { kind: "numbered", suits, number, relaxed, undo } as const;
      return this.show(this.underWay(terms) ?? unbornSave(terms));
    }
    await this.outbox.flush();
    if (!session.confirmed) throw new NetworkError();
    return this.create(`/games/${id}/restart`, { after }).finally(() => this.outbox.refresh(id));
  }

  /** Resigns a game as it stood after so many moves, whether or not it is on the table. */
  async resign({ id, moves }: Game): Promise<void> {
    await request("POST", `/games/${id}/resign`, { after: moves });
    this.outbox.refresh(id);
  }

  /** This browser's open game of the deal. One with no move gives way to other terms. */
  private underWay({ suits, number, relaxed, undo = true }: Numbered): saves.Save | undefined {
    return this.kept().find(({ game, apartFrom, unsent }) => {
      const sameDeal = game.suits === suits && game.number === number && game.relaxed === relaxed;
      const fits = (game.undo ?? true) === undo || !saves.isUntouched(game) || unsent.length > 0;
      return sameDeal && fits && rulesOf(game).offline && !game.apart && !apartFrom;
    });
  }

  /** Goes on with the deal if it is under way, here or, if the server answers, on another device. */
  private async startNumbered(terms: Numbered): Promise<void> {
    const ask = () => this.outbox.patiently(this.outbox.flush());
    const known = this.underWay(terms);
    if (known) {
      this.outbox.refresh(known.game.id);
      await ask();
    }
    const save = this.underWay(terms);
    if (save) return this.show(save);
    const fresh = unbornSave(terms);
    saves.store(fresh);
    await ask();
    this.show(saves.loadCurrent(fresh.game.id) ?? fresh);
  }

  private async create(
    path: string,
    body: object,
    asAsked: (open: Api["Game"]) => boolean = () => false,
  ): Promise<void> {
    for (;;) {
      await this.outbox.flush();
      try {
        return await this.open((await api<Game>("POST", path, body)).id);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (error.code === "deal_not_ready") {
          this.host.waitingForDeal();
          await sleep(Math.max(error.retryAfter, 1) * 1000);
          continue;
        }
        if (error.code !== "game_open") throw error;
        const open = error.body.game as Api["Game"];
        const choice = await this.settle(open, asAsked(open));
        if (choice === "resign") await this.resign(open);
        else return open.id === this.session?.game.id ? undefined : this.open(open.id);
      }
    }
  }

  /** A game with no move isn't worth a question. It is used if it will do, and else gives way. */
  private async settle(open: Api["Game"], asAsked: boolean): ReturnType<Host["choose"]> {
    if (!saves.isUntouched(open) || saves.load(open.id)?.unsent.length)
      return this.host.choose(open);
    return asAsked && open.id !== this.session?.game.id ? "continue" : "resign";
  }
}
