import { gettext } from "../lib/i18n.ts";
import { ApiError, NetworkError } from "./api.ts";
import { BusyError } from "./polling.ts";

/** Why a request failed, in words. Throws anything else again, since that is a fault of ours. */
export function failureText(error: unknown): string {
  if (error instanceof ApiError) return error.message;
  if (error instanceof NetworkError) return gettext("That needs the network, and there is none.");
  if (error instanceof BusyError)
    return gettext("The server is too busy to answer. Ask again soon.");
  throw error;
}
