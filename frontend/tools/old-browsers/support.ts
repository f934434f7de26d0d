/** The oldest browsers that the site runs in, and what MDN's data says that they lack. */

import type { Identifier } from "@mdn/browser-compat-data";

/** Where a Windows 7 computer and a handed-down iPad stopped. */
export const OLDEST = { chrome: 109, safari: 15.4 };

export interface Finding {
  line: number;
  feature: string;
}

/** A feature that the data doesn't know is not reported. */
export function isLacking(feature: Identifier | undefined): boolean {
  const support = feature?.__compat?.support;
  if (!support) return false;
  return (["chrome", "safari"] as const).some((browser) => {
    const has = (version: string | false | undefined): boolean =>
      Number.parseFloat(String(version).replace("≤", "")) <= OLDEST[browser];
    // A prefix counts, since the build adds it.
    return ![support[browser] ?? []]
      .flat()
      .some((it) => has(it.version_added) && !has(it.version_removed) && !it.flags);
  });
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
