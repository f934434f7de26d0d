/** The table's own code, as each simulated tab loads it. */

export { api, becomeGuest } from "../../src/net/api.ts";
export { Games } from "../../src/net/games.ts";
export { Outbox } from "../../src/net/outbox.ts";
export * as saves from "../../src/net/saves.ts";
