import { confirmed } from "../../lib/dialogs.ts";
import { byId } from "../../lib/dom.ts";
import { request } from "../../net/api.ts";
import { failureText } from "../../net/failures.ts";
import { say } from "../play/messages.ts";

/** The flag above the cards. Once the game is over, this page's address shows what came of it. */
export function setUpResigning(gameId: string): void {
  byId("resign").addEventListener("click", async () => {
    if (!(await confirmed("confirm-giving-up"))) return;
    try {
      await request("POST", `/games/${gameId}/resign`);
      location.reload();
    } catch (error) {
      say(failureText(error), []);
    }
  });
}
