/** Small comforts on the account pages, all of which work without them. */

import { copyText } from "../../lib/clipboard.ts";

const deviceZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

for (const field of document.querySelectorAll<HTMLInputElement>("input[name=time_zone]")) {
  field.value = deviceZone;
}

for (const button of document.querySelectorAll<HTMLButtonElement>("button.reveal")) {
  const field = button.previousElementSibling as HTMLInputElement;
  button.hidden = false;
  button.addEventListener("click", () => {
    const reveal = field.type === "password";
    field.type = reveal ? "text" : "password";
    button.setAttribute("aria-pressed", String(reveal));
  });
}

for (const box of document.querySelectorAll<HTMLElement>(".copy")) {
  const field = box.querySelector("input") as HTMLInputElement;
  const copy = box.querySelector("[data-copied]") as HTMLButtonElement;
  const share = box.querySelector<HTMLButtonElement>("[data-share]");
  const status = box.querySelector("[role=status]") as HTMLElement;
  field.addEventListener("focus", () => field.select());
  copy.hidden = false;
  copy.addEventListener("click", async () => {
    const copied = await copyText(field.value);
    status.textContent = copy.dataset[copied ? "copied" : "uncopied"] ?? "";
    if (!copied) field.focus();
  });
  if (share && "share" in navigator) {
    share.hidden = false;
    copy.classList.remove("primary");
    share.addEventListener("click", () => {
      // It rejects when the player closes the sheet.
      navigator.share({ text: share.dataset.share ?? "", url: field.value }).catch(() => {});
    });
  }
}

const zoneMenu = document.querySelector<HTMLSelectElement>("select[name=time_zone]");
const useDeviceZone = document.querySelector<HTMLButtonElement>("#use-device-zone");
if (zoneMenu && useDeviceZone && zoneMenu.value !== deviceZone) {
  useDeviceZone.hidden = ![...zoneMenu.options].some((option) => option.value === deviceZone);
  useDeviceZone.append(` (${deviceZone.replaceAll("_", " ")})`);
  useDeviceZone.addEventListener("click", () => {
    zoneMenu.value = deviceZone;
    zoneMenu.form?.submit();
  });
}

for (const form of document.querySelectorAll<HTMLFormElement>("form")) {
  form.addEventListener("submit", (event) => {
    const question = event.submitter?.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
  });
}

document.addEventListener("click", (event) => {
  const menu = document.querySelector<HTMLDetailsElement>("details.more[open]");
  if (menu && !menu.contains(event.target as Node)) menu.open = false;
});
