import { ask } from "../../lib/dialogs.ts";
import { byId, setText } from "../../lib/dom.ts";
import { redraw } from "../../lib/redraw.ts";
import { share } from "../../lib/share.ts";
import { request } from "../../net/api.ts";
import { failureText } from "../../net/failures.ts";
import { onClick } from "./clicks.ts";
import { showOwnDate } from "./zone.ts";

async function react(button: HTMLElement): Promise<void> {
  const { group, date, player, suits, reacted } = button.dataset;
  const failure = byId("reacting-failure");
  failure.hidden = true;
  setText(byId("reacting-title"), button.getAttribute("aria-label") ?? "");
  byId("take-back").hidden = reacted === undefined;
  for (let choice = await ask("reacting"); choice; choice = await ask("reacting")) {
    const emoji = choice === "none" ? null : choice;
    try {
      await request("POST", `/groups/${group}/reactions`, { date, suits, player, emoji });
      return await redraw();
    } catch (error) {
      Object.assign(failure, { textContent: failureText(error), hidden: false });
    }
  }
}

async function nudge({ dataset: { group, player } }: HTMLElement): Promise<void> {
  const failure = byId("nudge-failure");
  failure.hidden = true;
  try {
    await request("POST", `/groups/${group}/nudges`, { player });
  } catch (error) {
    Object.assign(failure, { textContent: failureText(error), hidden: false });
    return;
  }
  await redraw();
}

function shareResult({ dataset: { text = "" } }: HTMLElement): Promise<void> {
  const box = byId("share-copy");
  (box.querySelector("textarea") as HTMLTextAreaElement).value = text;
  return share(text, box);
}

/** If it fails, the page still opens that suit count, and only doesn't remember it. */
function rememberSuits(tab: HTMLElement): Promise<unknown> {
  const preferences = { daily_suits: Number(tab.dataset.suits) };
  return request("PATCH", "/me", { preferences }).catch(() => {});
}

export function setUpToday({ dataset: { visitorZone } }: HTMLElement): void {
  onClick("#share", shareResult);
  onClick("button.react", react);
  onClick("button.nudge", nudge);
  if (visitorZone) showOwnDate(visitorZone);
  else onClick("#daily-suits a", rememberSuits);
}
