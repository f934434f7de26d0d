import { percent } from "../lib/i18n.ts";
import { faceDownCount, type Table } from "../model/position.ts";

const ALL_BUT_CERTAIN = 0.99;

/** A chance of winning, which is never certain while a card is hidden, nor rounded to none. */
export function chanceText(chance: number, { position }: Table): string {
  const hides = position.dealsLeft > 0 || faceDownCount(position) > 0;
  const capped = hides ? Math.min(chance, ALL_BUT_CERTAIN) : chance;
  return percent(chance > 0 ? Math.max(capped, 1 - ALL_BUT_CERTAIN) : 0);
}
