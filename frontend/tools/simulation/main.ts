/** Plays each seed that it is given, heals the network, and has the server check the outcome. */

import { Player } from "./player.ts";
import { ask, World } from "./world.ts";

const STEPS = 28;

/** Every device signs in, and opens a page for as long as that takes. Gives what each then keeps. */
async function heal(world: World, player: Player): Promise<object[]> {
  world.faulty = false;
  world.note("The network heals.");
  for (const device of player.devices) {
    device.online = true;
    for (const tab of device.tabs) tab.close();
  }
  await world.pass(30_000);
  for (const device of player.devices) player.signIn(device);
  const tabs = player.devices.map((device) => player.newTab(device));
  await world.pass(30_000);
  world.server("end_races");
  for (const { code, outbox } of tabs) {
    for (const save of code.saves.loadAll()) outbox.refresh(save.game.id);
  }
  await world.pass(30_000);
  return tabs.flatMap(({ code: { saves }, device }) =>
    saves.loadAll().map((save) => ({
      ...{ device: device.name, id: save.game.id, status: save.game.status },
      ...{ moves: saves.lineOf(save), waiting: saves.hasUpload(save), unborn: save.unborn },
    })),
  );
}

let world = new World(0);
process.on("unhandledRejection", (error) => world.faults.push(String((error as Error).stack)));

for (;;) {
  const { seed, kinds } = ask<{ seed: number; kinds: string }>({
    action: "begin",
    now: new World(0).now,
  });
  world = new World(seed);
  const player = new Player(world, kinds);
  for (let step = 0; step < STEPS; step++) await player.takeStep();
  const saves = await heal(world, player);
  const { shown, ended } = player;
  world.server("check", { shown, ended, saves, steps: world.steps, faults: world.faults });
}
