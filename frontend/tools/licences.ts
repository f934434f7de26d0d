/** Puts the notices of the packages that the bundle borrows from into it, as `licences.txt`. */

import { existsSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";

/** Vite's own `build.license` lists only scripts, and most of these are fonts and pictures. */
const BORROWED = [
  "@fontsource-variable/figtree",
  "@fontsource/fraunces",
  "@fontsource/roboto-slab",
  "@letele/playing-cards",
  "d3-array",
  "lucide-static",
];

function notice(name: string): string {
  const read = (file: string): string => readFileSync(`node_modules/${name}/${file}`, "utf8");
  const { version, license } = JSON.parse(read("package.json"));
  // The Apache licence's text names no owner, so a font's copyright line comes from beside it.
  const isFont = existsSync(`node_modules/${name}/metadata.json`);
  const owner = isFont ? [JSON.parse(read("metadata.json")).license.attribution] : [];
  return [`# ${name} ${version} (${license})`, ...owner, read("LICENSE").trimEnd()].join("\n\n");
}

export const licences: Plugin = {
  name: "licences",
  generateBundle() {
    const source = `${BORROWED.map(notice).join("\n\n\n")}\n`;
    this.emitFile({ type: "asset", fileName: "licences.txt", source });
  },
};
