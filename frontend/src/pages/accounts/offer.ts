/** The offer to keep a guest's games, which `accounts/parts/keep_offer.html` holds ready. */

import { signedIn } from "../../net/owner.ts";
import { readStored, writeStored } from "../../net/storage.ts";

const OFFERED_TO = "spider.keep-offered";

/** Call it as each ending is shown. A guest sees the offer with their first win, and only then. */
export function offerToKeepGames(won: boolean): void {
  const offer = document.getElementById("keep-offer");
  if (!offer) return;
  // With no network the offer could not be taken up, so it waits for the next win.
  offer.hidden = !won || !navigator.onLine || readStored<number>(OFFERED_TO) === signedIn();
  if (offer.hidden) return;
  writeStored(OFFERED_TO, signedIn());
  // If this fails, the link to sign up is left.
  import("./passkeys.ts").catch(() => {});
}
