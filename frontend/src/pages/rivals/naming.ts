/** The field in which a lobby or an invitation asks what to call a newcomer. */

import { api } from "../../net/api.ts";

const field = document.querySelector<HTMLInputElement>("#naming input");
let saved = "";

export async function saveName(): Promise<void> {
  const name = field?.value ?? "";
  if (name === saved) return;
  await api("PATCH", "/me", { display_name: name });
  saved = name;
}

export function onNameTyped(act: () => void): void {
  field?.addEventListener("change", act);
}

// As in a form, Enter takes the step that the name is asked for.
field?.addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Enter" && !isComposing)
    document.querySelector<HTMLElement>('[data-api$="/join"], [data-api$="/accept"]')?.click();
});
