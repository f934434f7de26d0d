import { confirmed } from "../../lib/dialogs.ts";
import { byId } from "../../lib/dom.ts";

/** The flag above the cards. Once the game is over, this page's address shows what came of it. */
export function setUpResigning(): void {
  byId("resign").addEventListener("click", async () => {
    if (!(await confirmed("confirm-giving-up"))) return;
    document.addEventListener("spider:change", ({ detail: { status, confirmed } }) => {
      if (status === "resigned" && confirmed) location.reload();
    });
    // Through the table's queue, so that it can't overtake a move.
    document.dispatchEvent(new Event("spider:resign"));
  });
}
