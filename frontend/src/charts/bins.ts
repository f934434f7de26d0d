/** Sorting scores into the bars of a histogram. */

import { cumsum, sum, tickStep } from "d3-array";

export type Tally = [score: number, players: number];

const MOST_BARS = 24;
const NARROWEST_RANGE = 20;

/** The bars cover `shown` too. The lowest few scores share the first, which starts at `low`. */
export function bins(
  tallies: Tally[],
  shown: number[],
): { low: number; step: number; counts: number[] } {
  const below = cumsum(tallies, ([, players]) => players);
  const players = sum(tallies, ([, many]) => many);
  const scoreAt = (share: number): number =>
    tallies[below.findIndex((many) => many > share * players)]?.[0] ?? 0;
  const high = Math.max(...tallies.map(([score]) => score), ...shown);
  const median = scoreAt(0.5);
  // Scores have no floor, and one long struggle would squeeze everyone else into one bar.
  const floor = Math.max(scoreAt(0.02), median - 4 * Math.max(high - median, NARROWEST_RANGE));
  const least = Math.min(floor, high - NARROWEST_RANGE);
  // Narrow bars would give a few players one each, which shows no shape.
  const step = Math.max(1, tickStep(least, high, Math.min(MOST_BARS, 6 + Math.sqrt(players))));
  const low = Math.floor(least / step) * step;
  const counts = Array.from({ length: Math.floor((high - low) / step) + 1 }, () => 0);
  for (const [score, many] of tallies) {
    const bar = Math.max(0, Math.floor((score - low) / step));
    counts[bar] = (counts[bar] ?? 0) + many;
  }
  return { low, step, counts };
}
