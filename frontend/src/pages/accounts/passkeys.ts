/** The forms marked `data-passkey`, which show only where passkeys work. */

import { gettext } from "../../lib/i18n.ts";
import { ApiError, request } from "../../net/api.ts";
import { csrfToken } from "../../net/identity.ts";

/** The server's options, in which bytes are base64url. */
type Encoded<Options> = Omit<Options, "challenge" | "user" | "excludeCredentials"> & {
  challenge: string;
  user: { id: string; name: string; displayName: string };
  excludeCredentials: { id: string; type: "public-key" }[];
};

/** Browsers offer them only over HTTPS or on localhost, and never to a bare IP address. */
function passkeysWork(): boolean {
  return "PublicKeyCredential" in window && !/^[\d.]+$|:/.test(location.hostname);
}

// Browsers have had their own conversions to and from JSON only since 2025.
function decode(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
}

function encode(bytes: ArrayBuffer): string {
  const base64 = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function answerOf(credential: Credential | null, fields: string[]): string {
  const { id, type, response } = credential as PublicKeyCredential;
  const encoded = fields.map((name) => [name, encode(Reflect.get(response, name))]);
  return JSON.stringify({ id, rawId: id, type, response: Object.fromEntries(encoded) });
}

async function post<T>(path: string, body: object = {}): Promise<T> {
  return (await request<T>("POST", path, body)).data;
}

/** Making a guest changes the token that the page's forms were drawn with. */
function renewCsrfTokens(): void {
  const fields = document.querySelectorAll<HTMLInputElement>("[name=csrfmiddlewaretoken]");
  for (const field of fields) field.value = csrfToken();
}

async function add(form: HTMLFormElement): Promise<void> {
  if ("makesGuest" in form.dataset) {
    await post("/guests", { time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone });
    renewCsrfTokens();
  }
  const options = await post<Encoded<PublicKeyCredentialCreationOptions>>(
    "/passkeys/creation-options",
    Object.fromEntries(new FormData(form)),
  );
  const publicKey = {
    ...options,
    challenge: decode(options.challenge),
    user: { ...options.user, id: decode(options.user.id) },
    excludeCredentials: options.excludeCredentials.map((held) => ({
      ...held,
      id: decode(held.id),
    })),
  };
  const made = await navigator.credentials.create({ publicKey });
  await post("/passkeys", { credential: answerOf(made, ["clientDataJSON", "attestationObject"]) });
  if (form.dataset.then) return location.assign(form.dataset.then);
  for (const part of document.querySelectorAll<HTMLElement>("[data-keep], [data-kept]")) {
    part.hidden = "keep" in part.dataset;
  }
  document.querySelector<HTMLElement>("[data-kept]")?.focus();
}

async function signIn(form: HTMLFormElement): Promise<void> {
  const options = await post<Encoded<PublicKeyCredentialRequestOptions>>(
    "/passkeys/request-options",
  );
  const publicKey = { ...options, challenge: decode(options.challenge) };
  const used = await navigator.credentials.get({ publicKey });
  const field = form.elements.namedItem("credential") as HTMLInputElement;
  field.value = answerOf(used, ["clientDataJSON", "authenticatorData", "signature"]);
  renewCsrfTokens();
  form.submit();
}

function wordsFor(error: unknown): string {
  if (error instanceof ApiError) return error.message;
  if (!(error instanceof DOMException)) return gettext("The server could not be reached.");
  if (error.name === "InvalidStateError") return gettext("This device has your passkey already.");
  return gettext("No passkey was used. Try again, or use a password.");
}

function connect(form: HTMLFormElement): void {
  const button = form.querySelector("button") as HTMLButtonElement;
  const failure = form.querySelector("[role=alert]") as HTMLElement;
  form.hidden = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // A second tap would replace the challenge that the first is signing.
    if (button.getAttribute("aria-disabled")) return;
    button.setAttribute("aria-disabled", "true");
    failure.hidden = true;
    try {
      await (form.dataset.passkey === "add" ? add(form) : signIn(form));
    } catch (error) {
      failure.textContent = wordsFor(error);
      failure.hidden = false;
    }
    button.removeAttribute("aria-disabled");
  });
}

if (passkeysWork()) {
  document.querySelectorAll<HTMLFormElement>("form[data-passkey]").forEach(connect);
  for (const other of document.querySelectorAll<HTMLElement>("[data-without-passkeys]")) {
    other.hidden = true;
  }
}
