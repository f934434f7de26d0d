import { confirmed } from "../../lib/dialogs.ts";
import { byId, setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import type { Game } from "../../net/types.ts";

/** Asks first, saying what this game's resignation costs. */
export function mayResign(game: Game): Promise<boolean> {
  const cost = game.date
    ? gettext(
        "You can play this daily again, but only a first attempt is ranked. Its review opens when you win it or its date closes.",
      )
    : gettext(
        "You can then review it, and see whether it could still be won. A resigned random deal ends your win streak.",
      );
  setText(byId("confirm-ending-text"), cost);
  return confirmed("confirm-ending");
}
