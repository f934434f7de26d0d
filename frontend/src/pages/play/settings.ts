import { fillForm } from "../../lib/dialogs.ts";
import { byId } from "../../lib/dom.ts";
import type { Preferences } from "../../net/preferences.ts";
import { playSound } from "../../table/sound.ts";

/** Keeps the settings dialog and the sound button in step with the settings. */
export function setUpSettings(preferences: Preferences): void {
  const form = byId<HTMLFormElement>("settings-form");
  const apply = (): void => {
    byId("sound").ariaPressed = String(preferences.choices.sound === "on");
    fillForm(form, preferences.choices);
  };
  preferences.addEventListener("change", apply);
  form.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) preferences.set({ [target.name]: target.value });
  });
  byId("sound").addEventListener("click", () => {
    const sound = preferences.choices.sound === "on" ? "off" : "on";
    preferences.set({ sound });
    if (sound === "on") playSound("move");
  });
  apply();
}
