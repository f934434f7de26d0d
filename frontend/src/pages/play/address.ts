/** The table's addresses. They are read here, so that one cached page serves them all offline. */

import type { Game } from "../../net/types.ts";

export type Address =
  | { page: "home" }
  | { page: "game"; id: string }
  | { page: "daily"; suits: number; relaxed: boolean; date?: string }
  | { page: "numbered"; suits: number; number: number };

export function readAddress(): Address {
  const [, first, second = "", third] = location.pathname.split("/");
  const query = new URLSearchParams(location.search);
  const id = first === "games" ? second : history.state?.game;
  if (id) return { page: "game", id };
  if (first === "deal") return { page: "numbered", suits: Number(second), number: Number(third) };
  if (first !== "daily") return { page: "home" };
  const terms = {
    suits: Number(query.get("suits") ?? 2),
    relaxed: query.get("relaxed") === "true",
  };
  return { page: "daily", ...terms, date: query.get("date") ?? undefined };
}

/** An address that comes back to this game. A numbered deal's can be passed to a friend. */
export function addressOf({ id, suits, number, kind, apart }: Game): string {
  return kind === "numbered" && !apart ? `/deal/${suits}/${number}` : `/games/${id}`;
}

/** Has Reload and Back come back to this very game, whatever has been opened since. */
export function writeAddress(game: Game): void {
  if (history.state?.game !== game.id) history.replaceState({ game: game.id }, "", addressOf(game));
}
