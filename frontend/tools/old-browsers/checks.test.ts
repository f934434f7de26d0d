import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { checkScript, programOf } from "./scripts.ts";
import { checkStyles } from "./styles.ts";
import type { Finding } from "./support.ts";
import { checkTemplate } from "./templates.ts";

const names = (findings: Finding[]): string => findings.map((it) => it.feature).join(" ");

test("styles that the build can't lower are refused", () => {
  const refused = `
    a { color: color-mix(in srgb, var(--a), red); grid-template-rows: subgrid; overflow: clip }
    @container (width > 1px) { a:popover-open { height: 1lh; field-sizing: content } }
    a { --tint: oklch(50% 0.1 var(--hue)); color: rgb(from var(--a) r g b) }`;
  assert.equal(
    names(checkStyles(refused)),
    "color-mix grid-template-rows: subgrid overflow: clip container popover-open " +
      "field-sizing field-sizing: content lh oklch color: from",
  );
  const allowed = `
    a:has(b) { --ink: light-dark(red, blue); & b { mask: none; height: 1dvh } }
    @supports (overflow: clip) { a { overflow: clip } }`;
  assert.equal(names(checkStyles(allowed)), "");
});

test("newer elements and attributes are refused", () => {
  const page = `<dialog title="popover"></dialog><search>
    <button {% if a > b %}popovertarget="x"{% endif %}></button><div popover>`;
  assert.equal(names(checkTemplate(page)), "search popovertarget popover");
});

test("newer built-ins are refused, unless the code says that it asks first", (context) => {
  const folder = mkdtempSync(`${tmpdir()}/old-browsers-`);
  context.after(() => rmSync(folder, { recursive: true }));
  const path = `${folder}/sample.ts`;
  writeFileSync(
    path,
    `[1].toSorted().at(-1); Object.groupBy([], String); AbortSignal.timeout(1);
    document.querySelector("dialog")?.showPopover(); requestIdleCallback(() => {}); /(?<=a)b/;
    new Map().keys().next(); ({ toSorted: 1 }).toSorted; structuredClone(1);
    // old-browsers: asked first.
    if (navigator.wakeLock) console.log();`,
  );
  const program = programOf([path]);
  const file = program.getSourceFile(path);
  assert.equal(
    file && names(checkScript(program, file)),
    "toSorted groupBy timeout showPopover requestIdleCallback /(?<=a)b/",
  );
});
