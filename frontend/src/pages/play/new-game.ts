import type { Choices, Preferences } from "../../net/preferences.ts";
import { byId } from "../../table/dom.ts";
import { ask, fillForm } from "./dialogs.ts";
import { anyNumber, type Wish } from "./lobby.ts";

export function randomWish({ suits, rule, difficulty }: Choices): Wish & { kind: "random" } {
  const wish = { kind: "random", suits: Number(suits), relaxed: rule === "relaxed" } as const;
  return difficulty === "any" ? wish : { ...wish, difficulty };
}

/** Asks what to play next, and keeps the answers as the player's settings. */
export async function askForGame(
  preferences: Preferences,
): Promise<Wish | "restart" | "resign" | null> {
  const form = byId<HTMLFormElement>("new-game-form");
  fillForm(form, preferences.choices);
  byId<HTMLInputElement>("number").value = String(anyNumber());
  const answer = await ask("new-game");
  if (answer === "restart" || answer === "resign") return answer;
  if (answer !== "start") return null;
  const data = new FormData(form);
  const field = (name: string): string => String(data.get(name));
  preferences.set({ suits: field("suits"), rule: field("rule"), difficulty: field("difficulty") });
  const wish = randomWish(preferences.choices);
  const { suits, relaxed } = wish;
  if (field("kind") === "daily") return { kind: "daily", relaxed };
  if (field("kind") === "random") return wish;
  return { kind: "numbered", suits, relaxed, number: Number(field("number")) };
}

export function setUpNewGameForm(): void {
  const form = byId<HTMLFormElement>("new-game-form");
  // A hidden field that is invalid would block the form with nothing to show for it.
  form.addEventListener("change", () => {
    byId<HTMLInputElement>("number").disabled = new FormData(form).get("kind") !== "numbered";
  });
}
