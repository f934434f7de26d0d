import { readdirSync } from "node:fs";
import { defineConfig } from "vite";
import { licences } from "./tools/licences.ts";

export default defineConfig({
  base: "/static/",
  plugins: [licences],
  build: {
    outDir: "../spider_site/bundle",
    emptyOutDir: true,
    manifest: "manifest.json",
    // The first releases with popovers, CSS nesting and light-dark().
    target: ["chrome123", "firefox125", "safari17.5"],
    modulePreload: { polyfill: false },
    rolldownOptions: { input: readdirSync("src/entries").map((name) => `src/entries/${name}`) },
  },
});
