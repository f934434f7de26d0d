/** The server's review of a game, and the wait for it. */

import { ApiError, api, NetworkError } from "../../net/api.ts";
import { sleep } from "../../time.ts";

export type Verdict = "winnable" | "lost" | "unknown";

export interface TurningPoint {
  at: number;
  played: string;
  kept: string;
  verdict: Verdict;
  cause: "mistake" | "bad_luck";
}

/** Each list is indexed by the number of moves played. */
export interface Analysis {
  verdicts: Verdict[];
  needed: (number | null)[];
  best: (string | null)[];
  turning_point: TurningPoint | null;
}

const POLL_MS = 500;

export async function fetchAnalysis(
  gameId: string,
  onProgress: (share: number) => void,
): Promise<Analysis> {
  for (;;) {
    try {
      const answer = await api<Analysis | { progress: number }>("POST", `/games/${gameId}/review`);
      if ("verdicts" in answer) return answer;
      onProgress(answer.progress);
    } catch (error) {
      const busy = error instanceof ApiError && error.status === 503;
      if (!(busy || error instanceof NetworkError)) throw error;
    }
    await sleep(POLL_MS);
  }
}
