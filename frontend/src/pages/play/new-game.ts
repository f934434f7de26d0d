import { ask, fillForm } from "../../lib/dialogs.ts";
import { byId } from "../../lib/dom.ts";
import { LAST_NUMBER } from "../../model/numbered.ts";
import type { GameOptions } from "../../net/games.ts";
import type { Choices, Preferences } from "../../net/preferences.ts";

type Terms = Pick<Choices, "suits" | "rule" | "difficulty" | "undo">;

/** A daily is compared with other people's, so it has its own suit count and the standard rule. */
function dailyTerms(choices: Choices & { daily_suits?: number }): Terms {
  const { difficulty, undo, daily_suits: suits = 2 } = choices;
  return { difficulty, undo, suits: String(suits), rule: "standard" };
}

export function anyNumber(): number {
  return 1 + Math.floor(Math.random() * LAST_NUMBER);
}

export function randomGameOptions(terms: Terms): GameOptions & { kind: "random" } {
  const { suits, rule, difficulty, undo } = terms;
  const options = { suits: Number(suits), relaxed: rule === "relaxed", undo: undo === "on" };
  return { kind: "random", ...options, ...(difficulty !== "any" && { difficulty }) };
}

/** Asks what to play next, and keeps the answers as the player's settings. */
export async function askForGame(
  preferences: Preferences,
): Promise<GameOptions | "restart" | "resign" | null> {
  const form = byId<HTMLFormElement>("new-game-form");
  const field = (name: string, unchecked = ""): string =>
    String(new FormData(form).get(name) ?? unchecked);
  let daily = field("kind") === "daily";
  fillForm(form, daily ? dailyTerms(preferences.choices) : preferences.choices);
  const number = byId<HTMLInputElement>("number");
  number.value = String(anyNumber());
  form.onchange = () => {
    // A hidden field that is invalid would block the form with nothing to show for it.
    number.disabled = field("kind") !== "numbered";
    if (daily === (field("kind") === "daily")) return;
    daily = !daily;
    fillForm(form, daily ? dailyTerms(preferences.choices) : preferences.choices);
  };
  const answer = await ask("new-game");
  if (answer === "restart" || answer === "resign") return answer;
  if (answer !== "start") return null;
  const terms = {
    ...{ suits: field("suits"), rule: field("rule", "standard") },
    ...{ difficulty: field("difficulty"), undo: field("undo", "on") },
  };
  const options = randomGameOptions(terms);
  const { suits, relaxed, undo } = options;
  if (daily) return { kind: "daily", suits, relaxed, undo };
  preferences.set(terms);
  if (field("kind") === "random") return options;
  return { kind: "numbered", suits, relaxed, undo, number: Number(number.value) };
}
