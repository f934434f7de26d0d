/** Plays each seed that it is given, heals the network, and has the server check the outcome. */

import type { Household } from "./household.ts";
import { Player } from "./player.ts";
import { ask, World } from "./world.ts";

const STEPS = 28;

/** Both people sign in on every device, for as long as sending takes. Gives what each then keeps. */
async function heal(world: World, home: Household): Promise<object[]> {
  world.faulty = false;
  world.note("The network heals.");
  for (const device of home.devices) {
    await home.wake(device);
    device.online = true;
    for (const tab of device.tabs) tab.close();
  }
  await world.pass(30_000);
  // Twice, since what one device sends changes games that another keeps.
  await visitAll(world, home, false);
  world.server("end_races");
  return visitAll(world, home, true);
}

async function visitAll(world: World, home: Household, refreshing: boolean): Promise<object[]> {
  const kept = [];
  for (const device of home.devices) {
    for (const person of new Set([device.person, ...device.people])) {
      if (person !== device.person) Object.assign(device, { person, session: "" });
      device.session = world.server("sign_in", { session: device.session, person });
      const tab = home.newTab(device);
      const { saves, isOwn } = tab.code;
      if (refreshing) for (const save of saves.loadAll()) tab.outbox.refresh(save.game.id);
      await world.pass(30_000);
      for (const save of saves.loadAll().filter(isOwn)) {
        const { game, unborn } = save;
        const state = { moves: saves.lineOf(save), waiting: saves.hasUpload(save), unborn };
        kept.push({ device: device.name, id: game.id, status: game.status, ...state });
      }
      tab.close();
    }
  }
  return kept;
}

let world = new World(0);
process.on("unhandledRejection", (error) => world.faults.push(String((error as Error).stack)));

for (;;) {
  const [{ seed, kinds }] = ask<[{ seed: number; kinds: string }]>({
    action: "begin",
    now: new World(0).now,
  });
  world = new World(seed);
  const player = new Player(world, kinds);
  const { home, ended } = player;
  for (const device of home.devices) if (world.chance(0.7)) await home.signIn(device);
  for (let step = 0; step < STEPS; step++) await player.takeStep();
  const saves = await heal(world, home);
  const { steps, faults, calm } = world;
  world.server("check", { shown: home.shown, ended, saves, steps, faults, calm });
}
