/** The table's addresses. They are read here, so that one cached page serves them all offline. */

import type { Game } from "../../net/types.ts";

export type Address =
  | { page: "home" }
  | { page: "game"; id: string }
  | { page: "daily"; date?: string }
  | { page: "numbered"; suits: number; number: number };

export function readAddress({ pathname, search }: Location): Address {
  const [, first, second = "", third] = pathname.split("/");
  if (first === "games") return { page: "game", id: second };
  if (first === "deal") return { page: "numbered", suits: Number(second), number: Number(third) };
  if (first === "daily")
    return { page: "daily", date: new URLSearchParams(search).get("date") ?? undefined };
  return { page: "home" };
}

/** An address that comes back to this game. */
export function addressOf({ id, kind, suits, number, date }: Game): string {
  if (kind === "numbered") return `/deal/${suits}/${number}`;
  if (kind === "daily") return `/daily/play?date=${date}`;
  return kind === "random" ? "/" : `/games/${id}`;
}
