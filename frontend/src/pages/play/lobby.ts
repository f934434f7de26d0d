import { confirmed } from "../../lib/dialogs.ts";
import { gettext } from "../../lib/i18n.ts";
import { sleep } from "../../lib/time.ts";
import { LAST_NUMBER } from "../../model/numbered.ts";
import { ApiError, api, NetworkError, request } from "../../net/api.ts";
import { rulesOf } from "../../net/kinds.ts";
import { isTemporary, type Outbox } from "../../net/outbox.ts";
import * as saves from "../../net/saves.ts";
import { Session } from "../../net/session.ts";
import type { Api, Game, GameHistory } from "../../net/types.ts";
import { gameTitle } from "./hud.ts";
import { announce, say } from "./messages.ts";
import type { Play } from "./play.ts";

export type GameOptions =
  | { kind: "random"; suits: number; relaxed: boolean; difficulty?: string }
  | { kind: "numbered"; suits: number; relaxed: boolean; number: number }
  | { kind: "daily"; relaxed: boolean; date?: string };

const HANG_MS = 4000;

export function anyNumber(): number {
  return 1 + Math.floor(Math.random() * LAST_NUMBER);
}

/** Finds, starts and restarts games, and puts them on the table. */
export class Lobby {
  private readonly play: Play;
  private readonly outbox: Outbox;
  private readonly sessions = new Map<string, Session>();

  /** Takes up whatever earlier visits left unsent. */
  constructor(play: Play, outbox: Outbox) {
    this.play = play;
    this.outbox = outbox;
    for (const save of saves.loadAll()) {
      if (saves.hasUpload(save)) this.adopt(save).setPause(save.pause ?? "away");
      else if (save.game.id !== saves.currentId()) saves.discard(save.game.id);
    }
  }

  private adopt(save: saves.Save): Session {
    const session = this.sessions.get(save.game.id) ?? new Session(save, this.outbox);
    this.sessions.set(save.game.id, session);
    return session;
  }

  private show(session: Session): void {
    const last = this.play.session;
    saves.setCurrentId(session.game.id);
    if (last && last !== session) last.setPause("away");
    if (session.save.pause !== "asked") session.setPause(document.hidden ? "away" : null);
    session.persist();
    this.play.open(session);
    announce(gettext("%(title)s. The cards are on the table.", { title: gameTitle(session.game) }));
  }

  /** The game that this browser last showed, if it is unfinished. */
  private lastSave(): saves.Save | null {
    const save = saves.load(saves.currentId() ?? "");
    return save?.game.status === "playing" && rulesOf(save.game).at_home ? save : null;
  }

  async open(id: string): Promise<void> {
    const save = this.sessions.get(id)?.save ?? saves.load(id);
    const fresh =
      save ?? saves.saveOf((await request<GameHistory>("GET", `/games/${id}/history`)).data);
    const session = this.adopt(fresh);
    if (save) session.refresh();
    this.show(session);
  }

  /** The player's open games, the most recently played first. Offline, the one that is here. */
  private async openGames(kind?: GameOptions["kind"]): Promise<Game[]> {
    const save = this.lastSave();
    const fetched = this.outbox.drained().then(() => {
      const query = kind ? `&kind=${kind}` : "";
      return api<Api["PaginatedGameList"]>("GET", `/games?status=playing${query}`);
    });
    // A network that hangs must not hold up a game that can go on without it.
    const selfSufficient = kind === "numbered" || (!kind && save?.game.kind === "numbered");
    try {
      const answer = await (selfSufficient ? Promise.race([fetched, sleep(HANG_MS)]) : fetched);
      if (answer) return answer.results;
    } catch (error) {
      if (!isTemporary(error)) throw error;
    }
    const session = save && this.adopt(save);
    if (session?.status !== "playing") return [];
    return [{ ...session.game, moves: session.history.moveCount }];
  }

  /** Opens the game under way, if there is one. */
  async resume(): Promise<boolean> {
    const game = (await this.openGames()).find((open) => rulesOf(open).at_home);
    if (game) await this.open(game.id);
    return game !== undefined;
  }

  /**
   * Starts a game, once the player agrees to resign any that it replaces. With `continuing`, an
   * open game of the same numbered deal is taken up. Resolves to whether the table changed.
   */
  async start(options: GameOptions, continuing = false): Promise<boolean> {
    if (options.kind !== "daily") {
      const games = await this.openGames(options.kind);
      const rival = games.find(
        ({ kind, suits }) => kind === options.kind && suits === options.suits,
      );
      const same = continuing && options.kind === "numbered" && rival?.number === options.number;
      if (rival && (same || (rival.moves > 0 && !(await confirmed("confirm-resign"))))) {
        if (continuing) await this.open(rival.id);
        return continuing;
      }
    }
    if (options.kind === "numbered") {
      this.show(this.adopt(saves.newLocalSave(options.suits, options.number, options.relaxed)));
    } else {
      await this.open((await this.create(options)).id);
    }
    return true;
  }

  private async create(options: GameOptions): Promise<Game> {
    for (;;) {
      try {
        return await api<Game>("POST", "/games", options);
      } catch (error) {
        if (!(error instanceof ApiError && error.code === "deal_not_ready")) throw error;
        say(gettext("One moment: the server is making sure that the next deal can be won."), []);
        await sleep(Math.max(error.retryAfter, 1) * 1000);
      }
    }
  }

  async resign(): Promise<void> {
    const { session } = this.play;
    if (session?.status !== "playing" || !(await confirmed("confirm-ending"))) return;
    await this.outbox.drained();
    if (!session.confirmed) throw new NetworkError();
    await request("POST", `/games/${session.game.id}/resign`);
    session.refresh();
  }

  async restart(): Promise<boolean> {
    const { session } = this.play;
    if (!session) return false;
    const underWay = session.status === "playing" && session.history.moveCount > 0;
    if (underWay && !(await confirmed("confirm-restart"))) return false;
    const { id, kind, suits, number, relaxed } = session.game;
    if (kind === "numbered" && number) {
      this.show(this.adopt(saves.newLocalSave(suits, number, relaxed)));
    } else {
      await this.outbox.drained();
      await this.open((await api<Game>("POST", `/games/${id}/restart`)).id);
    }
    return true;
  }
}
