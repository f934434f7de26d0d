import { create } from "../../lib/dom.ts";
import { gettext } from "../../lib/i18n.ts";
import { onClick } from "./clicks.ts";

/** A tap on a result's mark says what it means. */
export function explainMarks(): void {
  onClick("button.mark", (mark) => {
    const dialog = create("dialog", "", document.body);
    const form = Object.assign(create("form", "stack", dialog), { method: "dialog" });
    create("h2", "", form).textContent = mark.textContent;
    create("p", "", form).textContent = mark.dataset.explanation ?? "";
    create("button", "primary", form).textContent = gettext("Close");
    dialog.setAttribute("aria-label", mark.textContent ?? "");
    dialog.addEventListener("close", () => dialog.remove());
    dialog.showModal();
  });
}
