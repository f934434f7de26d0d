import { readdirSync } from "node:fs";
import { defineConfig } from "vite";
import { licences } from "./tools/licences.ts";
import { OLDEST } from "./tools/old-browsers/support.ts";

export default defineConfig({
  base: "/static/",
  plugins: [licences],
  build: {
    outDir: "../spider_site/bundle",
    emptyOutDir: true,
    manifest: "manifest.json",
    // Firefox has had :has() since 121.
    target: [
      `chrome${OLDEST.chrome}`,
      `safari${OLDEST.safari}`,
      `ios${OLDEST.safari}`,
      "firefox121",
    ],
    modulePreload: { polyfill: false },
    rolldownOptions: { input: readdirSync("src/entries").map((name) => `src/entries/${name}`) },
  },
});
