/** Fails if a style, a script or a template uses something that the oldest browsers lack. */

import { globSync, readFileSync } from "node:fs";
import { checkScript, programOf } from "./scripts.ts";
import { checkStyles } from "./styles.ts";
import { type Finding, OLDEST } from "./support.ts";
import { checkTemplate } from "./templates.ts";

function report(path: string, findings: Finding[]): void {
  const browsers = `Chrome ${OLDEST.chrome} or Safari ${OLDEST.safari}`;
  for (const { line, feature } of findings) {
    console.error(`${path}:${line}: ${browsers} lacks ${feature}`);
    process.exitCode = 1;
  }
}

for (const path of globSync("src/**/*.css")) report(path, checkStyles(readFileSync(path, "utf8")));
for (const path of globSync("../{accounts,game,leaderboards,spider_site}/**/templates/**/*.html"))
  report(path, checkTemplate(readFileSync(path, "utf8")));

const scripts = globSync("src/**/*.ts", { exclude: ["**/*.test.ts"] });
const program = programOf(scripts);
for (const path of scripts) {
  const file = program.getSourceFile(path);
  if (file) report(path, checkScript(program, file));
}
