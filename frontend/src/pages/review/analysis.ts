/** A game under review, the server's findings, and the wait for them. */

import { sleep } from "../../lib/time.ts";
import { ApiError, api, NetworkError } from "../../net/api.ts";
import type { Api } from "../../net/types.ts";
import type { Recording } from "../../table/replay.ts";

/** Each list is indexed by the number of moves played. */
export type Analysis = Api["Analysis"];
export type Decision = Api["Decision"];
/** As much as the worker has found so far. */
export type Findings = Partial<Analysis & Api["Progress"]>;

export interface ReviewedGame extends Recording {
  id: string;
  suits: number;
  /** Whether this viewer may see every card, which the findings and practice depend on. */
  revealed: boolean;
}

const POLL_MS = 400;

export function isComplete(found: Findings): found is Analysis {
  return "verdicts" in found;
}

/** `take` gets the findings as they grow, and says whether they are enough. */
export async function fetchAnalysis(
  gameId: string,
  take: (sofar: Findings) => boolean,
): Promise<Findings> {
  for (;;) {
    try {
      const found = await api<Findings>("POST", `/games/${gameId}/review`);
      if (take(found) || isComplete(found)) return found;
    } catch (error) {
      const busy = error instanceof ApiError && error.status === 503;
      if (!(busy || error instanceof NetworkError)) throw error;
    }
    await sleep(POLL_MS);
  }
}
