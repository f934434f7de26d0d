/** The dialog that ends a game. */

import { byId, create, setText } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { share } from "../../lib/share.ts";
import { clockText } from "../../lib/time.ts";
import { score } from "../../model/history.ts";
import { request } from "../../net/api.ts";
import { failureText } from "../../net/failures.ts";
import { rulesOf } from "../../net/kinds.ts";
import type { Session } from "../../net/session.ts";
import type { Api } from "../../net/types.ts";
import { gameTitle } from "./hud.ts";

type Result = Api["Outcome"];

function note({ confirmed, save, game, status }: Session, result: Result | null): string {
  if (result?.struck)
    return gettext("The people who run the site have struck this win, so it counts as lost.");
  // A lost daily's review waits, since it shows the cards.
  if (status !== "won")
    return game.date ? "" : gettext("The review shows how long it could still be won.");
  if (!confirmed) return gettext("This win is kept here, and counts once it reaches the server.");
  if (!rulesOf(game).counted) return gettext("Practice changes no record.");
  return save.offline ? gettext("Played offline, so it sets no time record.") : "";
}

function showMarks(marks: NonNullable<Result["marks"]>): void {
  const [row, words] = [byId("outcome-marks"), byId("outcome-explanation")];
  row.replaceChildren();
  setText(words, "");
  for (const { text, explanation } of marks) {
    const button = create("button", "small", row);
    Object.assign(button, { type: "button", textContent: text, ariaExpanded: "false" });
    button.onclick = () => {
      const opening = button.ariaExpanded === "false";
      for (const each of row.children) each.ariaExpanded = String(opening && each === button);
      setText(words, opening ? explanation : "");
    };
  }
}

/** The text is fetched beforehand, since a browser shares only straight after a tap. */
function offerSharing(offered: boolean, text: string): void {
  const button = byId("outcome-share");
  button.hidden = !offered;
  button.ariaDisabled = String(!text);
  button.onclick = text ? () => share(text, byId("outcome-shared")) : null;
  byId<HTMLTextAreaElement>("outcome-text").value = text;
  byId("outcome-shared").hidden = true;
}

/** Fills the dialog with what this browser knows, and with the server's `result` once it has come. */
export function showOutcome(session: Session, result: Result | null): void {
  const { game, history, confirmed } = session;
  const won = session.status === "won" && !result?.struck;
  const texts = {
    title: won ? gettext("You won") : gettext("Game over"),
    game: gameTitle(game),
    score: score(history),
    time: clockText(session.clock.seconds),
    moves: history.moveCount,
    standing: result?.standing,
    highlight: result?.highlight,
    note: note(session, result),
    verdict: "",
  };
  for (const [name, text] of Object.entries(texts))
    setText(byId(`outcome-${name}`), String(text ?? ""));
  showMarks(result?.marks ?? []);
  const [daily, moved] = [game.date !== null, history.moveCount > 0];
  offerSharing(result ? !!result.share : daily && moved, result?.share ?? "");

  const link = (name: string, href: string, offered: boolean): void => {
    Object.assign(byId(`outcome-${name}`), { href, hidden: !(offered && confirmed) });
  };
  link("review", `/games/${game.id}/review`, result?.review ?? (moved && rulesOf(game).watchable));
  link("challenge", `/games/${game.id}/challenge`, moved && rulesOf(game).passable);
  link("daily", `/daily/${game.date ?? ""}`, daily);
  link("next", result?.next.url ?? "", !!result && !daily);
  setText(byId("outcome-next"), result?.next.text ?? "");
  // After a daily, sharing it and seeing the others come before another game.
  byId("outcome-new").hidden = daily;
  byId("outcome-again").hidden = daily && won;
}

/** What the game meant for the player's records. Null if that can't be had, which the dialog says. */
export async function fetchResult({ game }: Session): Promise<Result | null> {
  try {
    return (await request<Result>("GET", `/games/${game.id}/result`)).data;
  } catch (error) {
    setText(byId("outcome-verdict"), failureText(error));
    return null;
  }
}
