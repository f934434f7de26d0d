import { fillForm } from "../../lib/dialogs.ts";
import { byId } from "../../lib/dom.ts";
import type { Preferences } from "../../net/preferences.ts";
import { playSound } from "../../table/sound.ts";
import type { Play } from "./play.ts";

/** Keeps the page's looks, the settings dialog and the sound button in step with the settings. */
export function setUpSettings(preferences: Preferences, play: Play): void {
  const form = byId<HTMLFormElement>("settings-form");
  const apply = (): void => {
    const { theme, deck, felt, back, hand, print, dimming, figures, numbers, sound, tap } =
      preferences.choices;
    const looks = { theme, deck, felt, back, hand, print, dimming, figures, numbers };
    Object.assign(document.documentElement.dataset, looks);
    byId("sound").ariaPressed = String(sound === "on");
    fillForm(form, preferences.choices);
    play.board.fit(hand === "left", print === "large");
    play.tapMoves = tap === "move";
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
