import { sleep } from "../lib/time.ts";
import { replay, START } from "../model/history.ts";
import { numberedDeal } from "../model/numbered.ts";
import { isWon } from "../model/position.ts";
import { ApiError, api, isTemporary, NetworkError, request } from "./api.ts";
import { rulesOf } from "./kinds.ts";
import type { Outbox } from "./outbox.ts";
import * as saves from "./saves.ts";
import { facesOf, Session } from "./session.ts";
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

/** How long a game that can do without the network waits for it. */
export const PATIENCE_MS = 1500;

function isOpen(save: saves.Save): boolean {
  if (save.game.status !== "playing" || save.resigning || !saves.isOwn(save)) return false;
  if (save.unborn && save.apartFrom && save.unsent.length === 0) return false;
  return !isWon(replay(START, facesOf(save), saves.lineOf(save)).position);
}

/** Finds, starts and restarts games. None of that ends a game unless the player says so. */
export class Games {
  session: Session | null = null;
  private readonly outbox: Outbox;
  private readonly host: Host;

  constructor(outbox: Outbox, host: Host) {
    this.outbox = outbox;
    this.host = host;
    outbox.addEventListener("answer", (event) => {
      const { session } = this;
      session?.takeNews((event as CustomEvent).detail === session.game.id);
      const underWay = session?.history.moveCount === 0 && session.save.apartFrom;
      // The server had this deal open already. A failed fetch is tried again at the next answer.
      if (!underWay) return;
      this.open(underWay, session).catch((error) => {
        if (![ApiError, NetworkError, HeldError].some((kind) => error instanceof kind)) throw error;
      });
    });
    saves.discardOld();
    outbox.wake();
  }

  /** With `insteadOf`, only if that is still on the table and has no move. */
  async open(id: string, insteadOf?: Session): Promise<void> {
    let save = saves.load(id);
    const fresh = !save || !saves.isOwn(save) || save.game.held;
    if (!save || fresh) {
      await this.outbox.flush();
      const { data } = await request<GameHistory>("GET", `/games/${id}/history`);
      if (data.game.held) throw new HeldError();
      // Another tab may have opened it, and moved, in the meantime.
      const meanwhile = saves.load(id);
      save = meanwhile && !meanwhile.game.held ? meanwhile : saves.saveOf(data);
    }
    if (insteadOf && (insteadOf !== this.session || insteadOf.history.moveCount > 0)) return;
    this.show(save);
    if (!fresh) this.outbox.refresh(id);
  }

  private show(save: saves.Save): void {
    const last = this.session;
    if (last) last.onNews = () => {};
    if (last && last.game.id !== save.game.id && !last.save.pause) last.setPause("away");
    saves.store({ ...save, shownAt: Date.now() });
    this.session = new Session(save, this.outbox);
    if (save.pause !== "asked") this.session.setPause(null);
    this.host.show(this.session);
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
    const fits = (game: Game): boolean => rulesOf(game).at_home && !game.held;
    const here = this.kept().find((save) => fits(save.game));
    const found = this.stored().then(({ results }) => results.find(fits) ?? null);
    let game: Game | null | undefined;
    try {
      // A network that hangs must not hold up a game that can go on without it.
      const late = here && rulesOf(here.game).offline ? [sleep(2 * PATIENCE_MS)] : [];
      game = (await Promise.race([found, ...late])) as Game | null | undefined;
    } catch (error) {
      if (!isTemporary(error)) throw error;
    }
    if (game === undefined) game = here?.game;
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
      return this.startNumbered({ kind: "numbered", suits, number, relaxed, undo });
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

  /** Goes on with the deal if it is under way. The server says so if this browser can't know. */
  private async startNumbered({ suits, number, relaxed, undo }: Numbered): Promise<void> {
    const underWay = (): saves.Save | undefined =>
      this.kept().find(({ game, apartFrom }) => {
        const sameDeal = game.suits === suits && game.number === number && game.relaxed === relaxed;
        return sameDeal && rulesOf(game).offline && !game.apart && !apartFrom;
      });
    const brieflySend = () => Promise.race([this.outbox.flush(), sleep(PATIENCE_MS)]);
    const known = underWay();
    if (known) {
      this.outbox.refresh(known.game.id);
      await brieflySend();
    }
    const game: Game = {
      ...{ id: saves.newId(), kind: "numbered", suits, number, relaxed, undo, status: "playing" },
      ...{ date: null, par: null, grade: null, moves: 0, seconds: 0, hinted: false, paused: false },
    };
    const fresh = saves.saveOf({ game, moves: [], seen: numberedDeal(suits, number) });
    this.show(underWay() ?? { ...fresh, unborn: true });
  }

  private async create(
    path: string,
    body: object,
    asAsked: (open: Api["Game"]) => boolean = () => false,
  ): Promise<void> {
    for (;;) {
      await this.outbox.flush();
      try {
        return await this.open((await api<Game>("POST", path, { ...body, replace: false })).id);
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

  /** A game with no move isn't worth a question: it is passed over if on the table, or else used. */
  private async settle(open: Api["Game"], asAsked: boolean): ReturnType<Host["choose"]> {
    const untouched = open.moves === 0 && !open.hinted;
    if (untouched && open.id === this.session?.game.id) return "resign";
    return untouched && asAsked ? "continue" : this.host.choose(open);
  }
}
