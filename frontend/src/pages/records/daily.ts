import { Countdown } from "../../lib/clock.ts";
import { clockText } from "../../lib/time.ts";
import { request } from "../../net/api.ts";
import { followResults, setUpReacting } from "./results.ts";
import { share } from "./share.ts";
import { showOwnDate } from "./zone.ts";

const zone = document.querySelector<HTMLElement>("[data-visitor-zone]")?.dataset.visitorZone;
if (zone) showOwnDate(zone);

const timer = document.querySelector<HTMLElement>("[data-seconds-left]");
if (timer) {
  // The server rounds down, and its date must have changed before the page is asked for again.
  new Countdown((left) => {
    timer.textContent = clockText(left);
    if (left === 0) setTimeout(() => location.reload(), 1000);
  }).set(Number(timer.dataset.secondsLeft));
}

const button = document.getElementById("share");
const box = document.getElementById("share-copy");
if (button && box) button.addEventListener("click", () => share(button.dataset.share ?? "", box));

if (document.querySelector("[data-listen]")) followResults();

const reacting = document.getElementById("reacting");
if (reacting) setUpReacting(reacting);

for (const tab of zone ? [] : document.querySelectorAll<HTMLElement>("#daily-suits a")) {
  const preferences = { daily_suits: Number(tab.dataset.suits) };
  // If it fails, the page still opens that suit count, and only doesn't remember it.
  tab.addEventListener("click", () => request("PATCH", "/me", { preferences }).catch(() => {}));
}
