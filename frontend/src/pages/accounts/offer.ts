/** The offer to keep a guest's games, which `accounts/parts/keep_offer.html` holds ready. */

import { readStored, writeStored } from "../../net/storage.ts";

const OFFERED = "spider.keep-offered";

/** Call it as each ending is shown. A guest sees the offer with their first win, and only then. */
export function offerToKeepGames(won: boolean): void {
  const offer = document.getElementById("keep-offer");
  if (!offer) return;
  offer.hidden = !won || readStored<boolean>(OFFERED) === true;
  if (!offer.hidden) import("./passkeys.ts").catch(() => {}); // Offline, the link is left.
  if (won) writeStored(OFFERED, true);
}
