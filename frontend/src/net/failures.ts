import { gettext } from "../lib/i18n.ts";
import { ApiError, NetworkError } from "./api.ts";

/** Why a request failed, in words. Throws anything else again, since that is a fault of ours. */
export function failureText(error: unknown): string {
  if (error instanceof ApiError) return error.message;
  if (error instanceof NetworkError) return gettext("That needs the network, and there is none.");
  throw error;
}
