import { sleep } from "../lib/time.ts";

const POLL_MS = 250;
const PATIENCE_MS = 60_000;

export class BusyError extends Error {}

/** Asks until a worker has answered. Null if the answer stops being `wanted`. */
export async function poll<T>(
  ask: () => Promise<{ status: number; data: T }>,
  wanted: () => boolean,
): Promise<T | null> {
  for (let waited = 0; waited < PATIENCE_MS; waited += POLL_MS) {
    const { status, data } = await ask();
    if (!wanted()) return null;
    if (status !== 202) return data;
    await sleep(POLL_MS);
    if (!wanted()) return null;
  }
  throw new BusyError();
}
