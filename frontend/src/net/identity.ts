/** What the browser knows of who plays here. `accounts/cookies.py` is the other half. */

import { noteSignedIn, signedIn } from "./owner.ts";
import { readStored, writeStored } from "./storage.ts";

const PLAYED = "spider.played";

/** Cookies ignore ports, so each site on a host begins their names in its own way. */
function cookieName(name: string): string {
  return (document.documentElement.dataset.cookies ?? "") + name;
}

function cookie(name: string): string | undefined {
  const start = `${cookieName(name)}=`;
  const pairs = document.cookie.split("; ");
  return pairs.find((pair) => pair.startsWith(start))?.slice(start.length);
}

export function csrfToken(): string {
  return cookie("csrftoken") ?? "";
}

/** Copies the server's word into storage, which may outlive the cookies. */
export function notePlayer(): void {
  const played = cookie("played");
  if (!played) return;
  // A new guest's cookies can arrive though their answer is lost, and their work needs its owner.
  if (played !== "no" && !readStored(PLAYED) && signedIn() === undefined)
    noteSignedIn([Number(played)]);
  writeStored(PLAYED, played !== "no");
}

/** Whether somebody was signed in here, and has not chosen to sign out or to start afresh. */
export function hasPlayedHere(): boolean {
  notePlayer();
  return readStored<boolean>(PLAYED) ?? false;
}

/** Leaves for the page that asks "Played here before?". It never settles: unsent work waits. */
export function askWhoPlays(): Promise<never> {
  if (!document.querySelector("[data-entrance]")) {
    const next = encodeURIComponent(location.pathname + location.search);
    location.assign(`/accounts/login/?lost&next=${next}`);
  }
  return new Promise(() => {});
}
