/** One person who plays at random on several devices, and remembers what they saw and said. */

import { DEAL, type Move, parseMove, UNDO } from "../../src/model/moves.ts";
import { awaitsFace } from "../../src/model/position.ts";
import { legalShifts, refusal } from "../../src/model/rules.ts";
import type { Session } from "../../src/net/session.ts";
import type { Game } from "../../src/net/types.ts";
import { Device, Tab } from "./browser.ts";
import type { World } from "./world.ts";

/** A line that a table showed, on a numbered deal or else on the deal of the game with this id. */
export interface Shown {
  device: string;
  game: string;
  number: number | null;
  moves: string[];
}

/** What the table turns into words for the player. Anything else is a fault. */
const EXPECTED = ["ApiError", "NetworkError", "HeldError"];

export class Player {
  readonly devices: Device[];
  readonly shown: Shown[] = [];
  /** The games that the player asked to end, each with the count of moves that they saw. */
  readonly ended: [string, number][] = [];
  private readonly world: World;
  private readonly kinds: string;

  constructor(world: World, kinds: string) {
    this.world = world;
    this.kinds = kinds;
    const names = ["phone", "laptop", "tablet"].slice(world.pick([0, 1]));
    this.devices = names.map((name) => new Device(name, world.chance(0.7)));
    for (const device of this.devices) if (world.chance(0.7)) this.signIn(device);
  }

  async takeStep(): Promise<void> {
    const { world } = this;
    const device = world.pick(this.devices);
    const tab = world.pick(device.tabs);
    const steps: [number, string, () => unknown][] = [
      [30, "moves", () => this.wander(tab)],
      [7, "wins", () => this.win(tab)],
      [12, "starts a game", () => this.start(tab)],
      [9, "opens a game of the list", () => this.openListed(tab)],
      [4, "restarts", () => this.restart(tab)],
      [4, "resigns", () => this.resign(tab)],
      [2, "practises", () => this.practise(tab)],
      [3, "joins a contest", () => this.compete(tab)],
      [2, "pauses", () => tab.games.session?.setPause(world.pick(["asked", null]))],
      [5, "reloads", () => this.arrive(device, this.leave(tab))],
      [3, "closes the tab", () => this.leave(tab)],
      [4, "opens a second tab", () => device.tabs.length < 2 && this.arrive(device)],
      [10, device.online ? "goes offline" : "comes online", () => this.switchNetwork(device)],
      [3, "signs in", () => device.online && this.signIn(device)],
      [1, "signs out", () => device.online && this.signOut(device)],
      [3, "waits", () => new Promise<void>((resolve) => world.after(4 * 60_000, resolve))],
    ];
    const weighted = steps.flatMap((step) => Array<typeof step>(step[0]).fill(step));
    const [, name, act] = tab ? world.pick(weighted) : [0, "arrives", () => this.arrive(device)];
    const game = tab?.games.session?.game;
    world.note(`${device.name} ${name}, at ${game?.kind ?? "no game"} ${game?.id ?? ""}`);
    await this.patiently(act());
    await world.pass(world.pick([0, 300, 4000, 20_000]));
  }

  /** Lets time pass until the work is done or has been refused. */
  async patiently(work: unknown): Promise<void> {
    let done = false;
    Promise.resolve(work)
      .catch((error) => {
        if (!EXPECTED.includes(error.constructor.name)) this.world.faults.push(error.stack);
      })
      .finally(() => {
        done = true;
      });
    await this.world.pass(10 * 60_000, () => done);
  }

  newTab(device: Device): Tab {
    return new Tab(this.world, device, this.kinds, {
      show: () => {},
      waitingForDeal: () => {},
      choose: async ({ id, moves }) => {
        if (this.world.chance(0.6)) return "continue";
        this.ended.push([id, moves]);
        return "resign";
      },
    });
  }

  private async arrive(device: Device, id?: string): Promise<void> {
    const tab = this.newTab(device);
    if (!device.session) await tab.code.becomeGuest().catch(() => {});
    if (id) await tab.games.open(id);
    else if (!(await tab.games.resume())) await this.start(tab);
  }

  /** Gives the id of the game that was on its table. A tab that crashes says no goodbye. */
  private leave(tab: Tab): string | undefined {
    const { session } = tab.games;
    if (this.world.chance(0.8)) session?.setPause("away");
    tab.close();
    return session?.game.id;
  }

  private switchNetwork(device: Device): void {
    device.online = !device.online;
    for (const tab of device.tabs) if (device.online) void tab.outbox.flush();
  }

  signIn(device: Device): void {
    const { session, faults } = this.world.server<{ session: string; faults: string[] }>(
      "sign_in",
      { session: device.session },
    );
    this.world.faults.push(...faults);
    device.session = session;
    this.newTab(device).close();
  }

  private signOut(device: Device): void {
    if (!this.world.server("account", { session: device.session })) return;
    device.session = "";
    this.newTab(device).close();
  }

  private playable(tab: Tab): Session | null {
    const { session } = tab.games;
    return session?.status === "playing" && !session.ownerSignedOut ? session : null;
  }

  private push(tab: Tab, session: Session, moves: Move[]): boolean {
    if (!session.push(moves)) return false;
    const { id: game, number } = session.game;
    const line = [...tab.code.saves.lineOf(session.save)];
    this.shown.push({ device: tab.device.name, game, number, moves: line });
    return true;
  }

  private wander(tab: Tab): void {
    const session = this.playable(tab);
    for (let left = this.world.pick([1, 2, 4]); session && left > 0; left--) {
      const { table, history } = session;
      const moves: Move[] = [...legalShifts(table)];
      const blind = table.position.columns.some((column) => awaitsFace(column, table.faces));
      if (!blind && !refusal(table, DEAL)) moves.push(DEAL);
      if (history.undo) moves.push(UNDO, UNDO);
      if (moves.length === 0 || !this.push(tab, session, [this.world.pick(moves)])) return;
    }
  }

  /** A numbered deal is won here. A secret one is played nearly to its end by a program first. */
  private async win(tab: Tab): Promise<void> {
    const { world } = this;
    const session = this.playable(tab);
    if (!session) return;
    const { id, number } = session.game;
    let moves: string[];
    if (number) {
      moves = world.server("winning_line", { number, played: tab.code.saves.lineOf(session.save) });
    } else {
      const program = world.server<{ played: string[]; last: string }>("nearly_win", { id });
      if (!program) return;
      this.shown.push({ device: "program", game: id, number, moves: program.played });
      session.refresh();
      await tab.outbox.flush();
      if (session.save.stored.length !== program.played.length || !session.confirmed) return;
      moves = [program.last];
    }
    if (session.status === "playing") this.push(tab, session, moves.map(parseMove));
  }

  private start(tab: Tab): Promise<void> {
    const { world } = this;
    const kind = world.pick(["random", "random", "numbered", "numbered", "daily"] as const);
    const here = tab.games.session?.game;
    // Asking for a new deal in place of one with no move is a word about that one.
    if (kind === "random" && here?.kind === kind) this.ended.push([here.id, 0]);
    if (kind === "daily") return tab.games.start({ kind, suits: 2, relaxed: false });
    return tab.games.start({ kind, suits: 1, relaxed: false, number: world.pick([1, 1, 2]) });
  }

  private async openListed(tab: Tab): Promise<void> {
    const listed: Game[] = tab.device.online
      ? (await tab.games.stored()).results
      : tab.games.kept().map((save) => save.game);
    if (listed.length > 0) await tab.games.open(this.world.pick(listed).id);
  }

  private sayEnd({ games: { session } }: Tab): void {
    if (session) this.ended.push([session.game.id, session.history.moveCount]);
  }

  private restart(tab: Tab): Promise<void> {
    this.sayEnd(tab);
    return tab.games.restart();
  }

  private resign(tab: Tab): void {
    this.sayEnd(tab);
    this.playable(tab)?.resign();
  }

  private async practise({ games, code }: Tab): Promise<void> {
    const [finished] = (await games.stored("?status=resigned")).results;
    if (!finished) return;
    const body = { at: Math.min(2, finished.moves), replace: false };
    await games.open((await code.api<Game>("POST", `/games/${finished.id}/practice`, body)).id);
  }

  private async compete({ device, games, code }: Tab): Promise<void> {
    if (!device.online || !device.session) return;
    const path = this.world.server<string>(this.world.pick(["race", "challenge"]), {
      session: device.session,
    });
    const racing = path.startsWith("/races");
    const { game } = await code.api<{ game: string | null }>(
      racing ? "GET" : "POST",
      path,
      racing ? undefined : { replace: false },
    );
    if (game) await games.open(game);
  }
}
