import { redraw } from "../lib/redraw.ts";
import { listen } from "../net/live.ts";
import { countDown } from "../pages/records/countdown.ts";
import { share } from "../pages/records/share.ts";
import { showOwnDate } from "../pages/records/zone.ts";

const zone = document.querySelector<HTMLElement>("[data-visitor-zone]")?.dataset.visitorZone;
if (zone) showOwnDate(zone);

const timer = document.querySelector<HTMLElement>("[data-seconds-left]");
if (timer) countDown(timer, () => location.reload());

const button = document.querySelector<HTMLElement>("[data-share]");
const box = document.getElementById("share-copy");
if (button && box) button.addEventListener("click", () => share(button.dataset.share ?? "", box));

if (document.querySelector("#daily-scores[data-live]")) {
  listen({ refreshOn: ["daily"], refresh: redraw });
}
