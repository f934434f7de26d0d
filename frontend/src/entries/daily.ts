import { listen } from "../net/live.ts";
import { countDown } from "../records/countdown.ts";
import { redraw } from "../records/redraw.ts";
import { share } from "../records/share.ts";
import { showOwnDate } from "../records/zone.ts";

const zone = document.querySelector<HTMLElement>("[data-visitor-zone]")?.dataset.visitorZone;
if (zone) showOwnDate(zone);

const timer = document.querySelector<HTMLElement>("[data-seconds-left]");
if (timer) countDown(timer, () => location.reload());

const button = document.querySelector<HTMLElement>("[data-share]");
const box = document.getElementById("share-copy");
if (button && box) button.addEventListener("click", () => share(button.dataset.share ?? "", box));

const scores = document.getElementById("daily-scores");
if (scores?.dataset.live) listen({ nudges: ["daily"], refresh: () => redraw(scores) });
