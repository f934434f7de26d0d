import { fillForm } from "../../lib/dialogs.ts";
import { byId } from "../../lib/dom.ts";
import type { Preferences } from "../../net/preferences.ts";
import type { Board } from "../../table/board.ts";
import { playSound } from "../../table/sound.ts";

/** Keeps the page's looks, the settings dialog and the sound button in step with the settings. */
export function setUpSettings(preferences: Preferences, board: Board): void {
  const form = byId<HTMLFormElement>("settings-form");
  const apply = (): void => {
    const { theme, deck, felt, back, hand, sound } = preferences.choices;
    Object.assign(document.documentElement.dataset, { theme, deck, felt, back, hand });
    byId("sound").ariaPressed = String(sound === "on");
    fillForm(form, preferences.choices);
    board.mirror(hand === "left");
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
