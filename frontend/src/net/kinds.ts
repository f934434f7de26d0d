/** What each kind of game allows. The page holds the table of `game/play/kinds.py`. */

import { embedded } from "../lib/dom.ts";

type Rule =
  | ("counted" | "ranked" | "win_streak" | "hints" | "pause" | "restart" | "offline")
  | ("passable" | "watchable" | "at_home" | "live");
export type Rules = Record<Rule, boolean> & { label: string };

let kinds: Record<string, Rules> | undefined;

export function rulesOf({ kind }: { kind: string }): Rules {
  kinds ??= embedded<Record<string, Rules>>("kinds");
  return kinds[kind] as Rules;
}
