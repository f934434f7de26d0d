import { copyText } from "../../lib/clipboard.ts";
import { byId, embedded } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { viewOf } from "../../model/view.ts";
import { Preferences } from "../../net/preferences.ts";
import { listenToKeys } from "../../table/keys.ts";
import { say } from "../../table/messages.ts";
import { Sandbox } from "../../table/sandbox.ts";
import type { ReviewedGame } from "../review/analysis.ts";
import { Analyst } from "./analyst.ts";
import { analyseReviewed } from "./reviewed.ts";
import { analyseTyped, linkTo } from "./typed.ts";

const game = embedded<ReviewedGame | null>("recording");
const preferences = new Preferences();
const sandbox = new Sandbox(preferences);
const analyst = new Analyst(sandbox);
const coach = (): void => void (byId("coach").hidden || analyst.speak());

async function share(): Promise<void> {
  if (!sandbox.active()) return;
  const link = location.origin + linkTo(viewOf(sandbox.table(), analyst.suits));
  say((await copyText(link)) ? gettext("The link to this position is copied.") : link, []);
}

listenToKeys(sandbox, { coach });
byId("coach").addEventListener("click", coach);
byId("share").addEventListener("click", share);
if (game) analyseReviewed(sandbox, analyst, game);
else analyseTyped(sandbox, analyst, Number(preferences.choices.suits));
void preferences.sync();
