import { ask, fillForm } from "../../lib/dialogs.ts";
import { byId } from "../../lib/dom.ts";
import type { Choices, Preferences } from "../../net/preferences.ts";
import { anyNumber, type GameOptions } from "./lobby.ts";

export function randomGameOptions({
  suits,
  rule,
  difficulty,
}: Choices): GameOptions & { kind: "random" } {
  const options = { kind: "random", suits: Number(suits), relaxed: rule === "relaxed" } as const;
  return difficulty === "any" ? options : { ...options, difficulty };
}

/** Asks what to play next, and keeps the answers as the player's settings. */
export async function askForGame(
  preferences: Preferences,
): Promise<GameOptions | "restart" | "resign" | null> {
  const form = byId<HTMLFormElement>("new-game-form");
  fillForm(form, preferences.choices);
  byId<HTMLInputElement>("number").value = String(anyNumber());
  const answer = await ask("new-game");
  if (answer === "restart" || answer === "resign") return answer;
  if (answer !== "start") return null;
  const data = new FormData(form);
  const field = (name: string): string => String(data.get(name));
  preferences.set({ suits: field("suits"), rule: field("rule"), difficulty: field("difficulty") });
  const options = randomGameOptions(preferences.choices);
  const { suits, relaxed } = options;
  if (field("kind") === "daily") return { kind: "daily", relaxed };
  if (field("kind") === "random") return options;
  return { kind: "numbered", suits, relaxed, number: Number(field("number")) };
}

export function setUpNewGameForm(): void {
  const form = byId<HTMLFormElement>("new-game-form");
  // A hidden field that is invalid would block the form with nothing to show for it.
  form.addEventListener("change", () => {
    byId<HTMLInputElement>("number").disabled = new FormData(form).get("kind") !== "numbered";
  });
}
