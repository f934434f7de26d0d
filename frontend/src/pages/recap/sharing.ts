/** Passing a recap on, as a picture, as text or as a link, each in one tap. */

import { byId, embedded } from "../../lib/dom.ts";
import { share } from "../../lib/share.ts";
import { request } from "../../net/api.ts";
import { failureText } from "../../net/failures.ts";
import { onClick } from "../records/clicks.ts";
import { drawRecap } from "./picture.ts";

const openLink = byId("open-link");
// Drawn ahead, since Safari shares only straight after a tap.
const picture = document.getElementById("picture-data") && drawRecap(embedded("picture-data"));

function shareText(text: string): Promise<void> {
  const box = byId("share-copy");
  (box.querySelector("textarea") as HTMLTextAreaElement).value = text;
  return share(text, box);
}

async function sharePicture(): Promise<void> {
  const file = new File([(await picture) as Blob], "spider-week.png", { type: "image/png" });
  if (navigator.canShare?.({ files: [file] }) && matchMedia("(pointer: coarse)").matches) {
    // It rejects when the player closes the sheet.
    return navigator.share({ files: [file] }).catch(() => {});
  }
  const link = { href: URL.createObjectURL(file), download: file.name };
  Object.assign(document.createElement("a"), link).click();
}

async function changeLink(method: "POST" | "DELETE"): Promise<void> {
  const failure = byId("sharing-failure");
  failure.hidden = true;
  try {
    const { data } = await request<{ url?: string }>(method, openLink.dataset.route ?? "");
    openLink.hidden = !data.url;
    if (data.url) await shareText(data.url);
    else document.getElementById("share-copy")?.toggleAttribute("hidden", true);
  } catch (error) {
    Object.assign(failure, { textContent: failureText(error), hidden: false });
  }
}

onClick("#share-picture", sharePicture);
onClick("#share-text", ({ dataset }) => shareText(dataset.text ?? ""));
onClick("#share-link", () => changeLink("POST"));
onClick("#withdraw-link", () => changeLink("DELETE"));
