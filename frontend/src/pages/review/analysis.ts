/** The server's review of a game, and the wait for it. */

import { sleep } from "../../lib/time.ts";
import { ApiError, api, NetworkError } from "../../net/api.ts";
import type { Api } from "../../net/types.ts";

/** Each list is indexed by the number of moves played. */
export type Analysis = Api["Analysis"];

const POLL_MS = 500;

export async function fetchAnalysis(
  gameId: string,
  onProgress: (share: number) => void,
): Promise<Analysis> {
  for (;;) {
    try {
      const answer = await api<Analysis | Api["Progress"]>("POST", `/games/${gameId}/review`);
      if ("verdicts" in answer) return answer;
      onProgress(answer.progress);
    } catch (error) {
      const busy = error instanceof ApiError && error.status === 503;
      if (!(busy || error instanceof NetworkError)) throw error;
    }
    await sleep(POLL_MS);
  }
}
