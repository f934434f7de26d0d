import { byId } from "../../lib/dom.ts";
import { api } from "../../net/api.ts";
import { failureText } from "../../net/failures.ts";
import type { Game } from "../../net/types.ts";
import { onClick } from "./clicks.ts";

/** Opens a deal that got away as a practice game. A second tap gets the same game. */
export function setUpPractice(): void {
  onClick("[data-practise]", async ({ dataset }) => {
    try {
      const { id } = await api<Game>("POST", `/games/${dataset.practise}/practice`, { at: 0 });
      location.assign(`/games/${id}`);
    } catch (error) {
      const failure = byId("practice-failure");
      Object.assign(failure, { textContent: failureText(error), hidden: false });
      failure.scrollIntoView({ block: "nearest" });
    }
  });
}
