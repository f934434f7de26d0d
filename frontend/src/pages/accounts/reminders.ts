/** The form for reminders: in full on its own page, and in short as Today's one offer. */

import { byId } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { request } from "../../net/api.ts";
import { failureText } from "../../net/failures.ts";
import { obstacle, subscribe } from "./push.ts";

const form = byId<HTMLFormElement>("reminders");
const here = form.elements.namedItem("here") as HTMLInputElement;
const byMail = form.elements.namedItem("by_mail") as HTMLInputElement | null;
const failure = form.querySelector("[role=alert]") as HTMLElement;
const save = form.querySelector(".primary") as HTMLButtonElement;
const missing = obstacle();

function show(need: string, shown = true): void {
  for (const part of form.querySelectorAll<HTMLElement>(`[data-needs=${need}]`))
    part.hidden = !shown;
}

function wantsAnything(): boolean {
  const chosen = new FormData(form);
  return ["daily_at", "week", "news"].some((name) => chosen.get(name));
}

function offer(): void {
  if (missing && missing !== "home-screen" && !byMail) return;
  here.checked = !missing;
  if (byMail) byMail.checked = Boolean(missing);
  show("mail", Boolean(byMail?.checked));
  if (missing && !byMail)
    for (const part of form.querySelectorAll<HTMLElement>("select, .primary")) part.hidden = true;
  form.hidden = false;
  form.addEventListener("reset", () => form.remove());
  // It counts as made only once it has been on the screen.
  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      request("PATCH", "/me", { preferences: { reminder_offered: true } }).catch(() => {});
    },
    { threshold: 0.75 },
  );
  watcher.observe(form);
}

async function subscribeAndSave(): Promise<void> {
  save.disabled = true;
  try {
    if (await subscribe()) return form.submit();
    failure.textContent = gettext(
      "This browser did not allow notifications. You can allow them in its settings for this site.",
    );
  } catch (error) {
    failure.textContent = failureText(error);
  } finally {
    save.disabled = false;
  }
  failure.hidden = false;
}

show("push", !missing);
if (missing) show(missing);
if ("offer" in form.dataset) offer();
else if ("firstTime" in form.dataset && !missing) here.checked = true;

// The browser's own question comes only after the player has asked for something.
form.addEventListener("submit", (event) => {
  if (!here.checked || missing || !wantsAnything()) return;
  if (here.defaultChecked && Notification.permission === "granted") return;
  event.preventDefault();
  void subscribeAndSave();
});
