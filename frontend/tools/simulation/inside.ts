/** The table's own code, as each simulated tab loads it. */

export { api, becomeGuest } from "../../src/net/api.ts";
export { Games } from "../../src/net/games.ts";
export { outbox } from "../../src/net/outbox.ts";
export { isOwn } from "../../src/net/owner.ts";
export { Preferences } from "../../src/net/preferences.ts";
export * as saves from "../../src/net/saves.ts";
export { sendWaitingWork } from "../../src/net/waiting.ts";
