/** The API's types, which `npm run typecheck` generates from its OpenAPI description. */

import type { components } from "../../generated/api.d.ts";

export type Api = components["schemas"];

/** What the table keeps of a game. The cards and the score follow from the moves. */
export type Game = Pick<
  Api["Game"],
  | ("id" | "kind" | "date" | "number" | "suits" | "relaxed" | "par" | "grade")
  | ("status" | "moves" | "hinted" | "seconds" | "paused")
> &
  // A save from an earlier release lacks these.
  Partial<Pick<Api["Game"], "undo" | "apart" | "held" | "pause_asked">>;
export type GameHistory = Omit<Api["History"], "game"> & { game: Game };
export type Progress = Omit<Api["Mark"], "seconds">;
