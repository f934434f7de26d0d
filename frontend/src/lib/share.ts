import { copyText } from "./clipboard.ts";

/** A phone gets its share sheet. Elsewhere the text is copied, and shown in `box` as well. */
export async function share(text: string, box: HTMLElement): Promise<void> {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  box.hidden = false;
  const status = box.querySelector<HTMLElement>("[role=status]");
  if (!status) return;
  const copied = await copyText(text);
  status.textContent = status.dataset[copied ? "copied" : "uncopied"] ?? "";
  if (!copied) box.querySelector("textarea")?.select();
}
