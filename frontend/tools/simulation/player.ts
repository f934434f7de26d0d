/** Plays at random on a household's devices, and remembers what each person saw and said. */

import { DEAL, type Move, parseMove, UNDO } from "../../src/model/moves.ts";
import { awaitsFace } from "../../src/model/position.ts";
import { legalShifts, refusal } from "../../src/model/rules.ts";
import type { Session } from "../../src/net/session.ts";
import type { Game } from "../../src/net/types.ts";
import type { Device, Tab } from "./browser.ts";
import { Household } from "./household.ts";
import type { World } from "./world.ts";

/** What the table turns into words for the player. Anything else is a fault. */
const EXPECTED = ["ApiError", "NetworkError", "HeldError"];

/** Nobody plays on two devices at once. */
const TO_ANOTHER_DEVICE_MS = 5000;

type Step = [weight: number, name: string, act: () => unknown];

export class Player {
  readonly home: Household;
  /** The games or numbered deals that were asked to end, each with the count of moves seen. */
  readonly ended: [string | number, number][] = [];
  private readonly world: World;
  private last: Device | null = null;

  constructor(world: World, kinds: string) {
    this.world = world;
    this.home = new Household(world, kinds, async ({ id, moves }) => {
      if (world.chance(0.6)) return "continue";
      this.ended.push([id, moves]);
      return "resign";
    });
  }

  async takeStep(): Promise<void> {
    const { world, home } = this;
    const device = world.pick(home.devices);
    if (world.calm && device !== this.last) await world.pass(TO_ANOTHER_DEVICE_MS);
    this.last = device;
    await home.wake(device);
    const tab = world.pick(device.tabs);
    tab?.setHidden(false);
    const atTheTable: Step[] = [
      [34, "moves", () => this.wander(tab)],
      [7, "wins", () => this.win(tab)],
      [11, "starts a game", () => this.start(tab)],
      [10, "opens a game of the list", () => this.openListed(tab)],
      [4, "restarts", () => this.restart(tab)],
      [4, "resigns", () => this.resign(tab)],
      [2, "practises", () => this.practise(tab)],
      [world.calm ? 0 : 3, "joins a contest", () => this.compete(tab)],
      [2, "pauses", () => tab.games.session?.setPaused(true)],
      [2, "picks a felt", () => tab.preferences.set({ felt: `felt-${device.person}` })],
    ];
    const { online } = device;
    const others: Step[] = [
      [5, "reloads", () => this.reload(tab)],
      [3, "hides the tab", () => tab.setHidden(true)],
      [4, "opens a second tab", () => device.tabs.length < 2 && this.arrive(device)],
      [
        world.calm ? 0 : 10,
        online ? "goes offline" : "is online",
        () => home.switchNetwork(device),
      ],
      [4, "falls asleep", () => home.fallAsleep(device)],
      [2, "waits", () => world.pass(3 * 60_000)],
      [online ? 4 : 0, "signs in", () => home.signIn(device)],
      [online ? 1 : 0, "signs out", () => home.signOut(device)],
      [online ? 2 : 8, "changes hands", () => home.handOver(device)],
      [online ? 1 : 0, "loses its cookies", () => home.clear(device, false)],
      [online ? 1 : 0, "is cleared", () => home.clear(device, true)],
    ];
    const weighted = [...atTheTable, ...others].flatMap((step) => Array<Step>(step[0]).fill(step));
    const step: Step = tab ? world.pick(weighted) : [0, "arrives", () => this.arrive(device)];
    const [, name, act] = step;
    const game = tab?.games.session?.game;
    world.note(`${device.name} ${name}, at ${game?.kind ?? "no game"} ${game?.id ?? ""}`);
    if (!atTheTable.includes(step)) await act();
    else if (world.chance(0.85)) await this.patiently(act());
    else {
      await this.patiently(act(), world.pick([0, 50, 150, 400]));
      world.note(`${device.name} closes the tab`);
      home.leave(tab);
    }
    if (world.calm) await this.lookAround();
    await world.pass(world.pick([0, 300, 4000, 20_000]));
  }

  /** A second later, the server must have every move, and agree with every table that can hear it. */
  private async lookAround(): Promise<void> {
    const { world, home } = this;
    await world.pass(1000);
    const tables = home.devices
      .flatMap(({ tabs }) => tabs)
      .flatMap(({ hidden, stream, games: { session } }) => {
        if (hidden || !session || session.ownerSignedOut) return [];
        const { game, history, status } = session;
        return { id: game.id, moves: history.moveCount, status, hears: Boolean(stream?.alive) };
      });
    const seen = { tables, line: home.shown.at(-1) ?? null, abandoned: [...home.abandoned] };
    for (const fault of world.server<string[]>("look_around", seen)) world.fault(fault);
  }

  /** Lets time pass until the work is done or has been refused. */
  private async patiently(work: unknown, ms = 10 * 60_000): Promise<void> {
    let done = false;
    Promise.resolve(work)
      .catch((error) => {
        if (!EXPECTED.includes(error.constructor.name)) this.world.faults.push(error.stack);
      })
      .finally(() => {
        done = true;
      });
    await this.world.pass(ms, () => done);
  }

  private arrive(device: Device, id?: string): Promise<void> {
    const tab = this.home.newTab(device);
    const open = async (): Promise<void> => {
      if (!device.session) await tab.code.becomeGuest().catch(() => {});
      if (id) await tab.games.open(id);
      else if (await tab.games.resume()) this.checkResumed(tab);
      else await this.start(tab);
    };
    return this.patiently(open());
  }

  private checkResumed({ device, games: { session } }: Tab): void {
    if (!this.world.calm) return;
    const hidden = this.world.server("hidden_by", {
      session: device.session,
      id: session?.game.id,
    });
    if (hidden) this.world.fault(`A game with no move hides ${hidden}.`);
  }

  private reload(tab: Tab): Promise<void> {
    this.home.leave(tab);
    return this.arrive(tab.device, tab.games.session?.game.id);
  }

  private playable(tab: Tab): Session | null {
    const { session } = tab.games;
    return session?.status === "playing" && !session.ownerSignedOut ? session : null;
  }

  /** As the table does before it takes a move. Null if the player then sees something else. */
  private async ready(tab: Tab): Promise<Session | null> {
    const session = this.playable(tab);
    if (session?.save.pause === "asked") session.setPaused(false);
    while (session && !session.isCurrent()) await new Promise((go) => tab.after(100, () => go(0)));
    return session === this.playable(tab) ? session : null;
  }

  private push(tab: Tab, session: Session, moves: Move[]): boolean {
    if (!session.push(moves)) return false;
    const { id: game, number } = session.game;
    const line = [...tab.code.saves.lineOf(session.save)];
    this.home.shown.push({
      device: tab.device.name,
      person: tab.device.person,
      game,
      number,
      moves: line,
    });
    return true;
  }

  private async wander(tab: Tab): Promise<void> {
    const session = await this.ready(tab);
    for (let left = this.world.pick([1, 2, 4]); session && left > 0; left--) {
      const { table, history } = session;
      const moves: Move[] = [...legalShifts(table)];
      const blind = table.position.columns.some((column) => awaitsFace(column, table.faces));
      if (!blind && !refusal(table, DEAL)) moves.push(DEAL);
      if (history.undo && session.game.undo !== false) moves.push(UNDO, UNDO);
      if (moves.length === 0 || !this.push(tab, session, [this.world.pick(moves)])) return;
    }
  }

  /** A numbered deal is won here. A secret one is played nearly to its end by a program first. */
  private async win(tab: Tab): Promise<void> {
    const { world } = this;
    const session = await this.ready(tab);
    if (!session || session.game.undo === false) return;
    const { id, number } = session.game;
    let moves: string[];
    if (number) {
      moves = world.server("winning_line", { number, played: tab.code.saves.lineOf(session.save) });
    } else {
      const program = world.server<{ played: string[]; last: string }>("nearly_win", { id });
      if (!program) return;
      const { person } = tab.device;
      this.home.shown.push({ device: "program", person, game: id, number, moves: program.played });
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
    const terms = { relaxed: false, undo: world.chance(0.85) };
    if (kind === "daily") return tab.games.start({ kind, suits: 2, ...terms });
    return tab.games.start({ kind, suits: 1, number: world.pick([1, 1, 2]), ...terms });
  }

  private async openListed(tab: Tab): Promise<void> {
    const listed: Game[] = tab.device.online
      ? (await tab.games.stored()).results
      : tab.games.kept().map((save) => save.game);
    if (listed.length > 0) await tab.games.open(this.world.pick(listed).id);
  }

  private sayEnd({ games: { session } }: Tab): void {
    if (!session) return;
    const { game, save, history } = session;
    this.ended.push([game.id, history.moveCount]);
    // Moves that are all still here may join another game of their deal that the server has open.
    if (game.number && (save.unborn || save.stored.length === 0))
      this.ended.push([game.number, history.moveCount]);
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
    const body = { at: Math.min(2, finished.moves) };
    await games.open((await code.api<Game>("POST", `/games/${finished.id}/practice`, body)).id);
  }

  private async compete({ device, games, code }: Tab): Promise<void> {
    if (!device.online || !device.session) return;
    const path = this.world.server<string>(this.world.pick(["race", "challenge"]), {
      session: device.session,
    });
    const racing = path.startsWith("/races");
    const { game } = await code.api<{ game: string | null }>(racing ? "GET" : "POST", path);
    if (game) await games.open(game);
  }
}
