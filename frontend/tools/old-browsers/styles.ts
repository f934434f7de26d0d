import bcd from "@mdn/browser-compat-data" with { type: "json" };
import type { Identifier } from "@mdn/browser-compat-data";
import { type CssNode, parse, walk } from "css-tree";
import { transform } from "lightningcss";
import { type Finding, isLacking, lineAt, OLDEST } from "./support.ts";

/** A browser that ignores one of these still shows a whole page. */
const OPTIONAL = new Set([
  ...["-webkit-tap-highlight-color", "-webkit-touch-callout", "text-size-adjust"],
  ...["overscroll-behavior", "scrollbar-width", "text-wrap", "word-break: auto-phrase"],
  ...["forced-color-adjust", "forced-colors"],
  // Safari 15.4 has these in a grid, and lacks them only between the lines of a flex box.
  ...["align-content: start", "place-content: end", "place-self: start"],
]);

const { properties, selectors, types, "at-rules": atRules } = bcd.css;

function featuresOf(node: CssNode, property = ""): [string, ...(Identifier | undefined)[]] {
  switch (node.type) {
    case "Declaration":
      return [node.property, properties?.[node.property]];
    case "Identifier":
      return [`${property}: ${node.name}`, properties?.[property]?.[node.name]];
    case "Function": {
      const { name } = node;
      return [name, types?.[name], types?.color?.[name], types?.gradient?.[name]];
    }
    case "Dimension": {
      const container = node.unit.startsWith("cq") ? "container_query_length_units" : node.unit;
      return [node.unit, types?.length?.[container]];
    }
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [node.name, selectors?.[node.name]];
    case "Atrule":
      return [node.name, atRules?.[node.name]];
    case "Feature":
      return [node.name, atRules?.media?.[node.name]];
    default:
      return [""];
  }
}

/** Checks what is left once the build has lowered what it can. `@supports` blocks are trusted. */
export function checkStyles(source: string): Finding[] {
  const packed = (version: number): number =>
    (Math.floor(version) << 16) | ((Math.round(version * 10) % 10) << 8);
  const targets = { chrome: packed(OLDEST.chrome), safari: packed(OLDEST.safari) };
  const lowered = transform({ filename: "", code: Buffer.from(source), targets }).code.toString();
  const lacking = new Set<string>();
  walk(parse(lowered, { parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return this.skip;
    const property = this.declaration?.property ?? "";
    const [name, ...features] = featuresOf(node, property);
    const relativeColour = node.type === "Identifier" && node.name === "from" && this.function;
    if (OPTIONAL.has(name) || OPTIONAL.has(property)) return;
    if (relativeColour || features.some(isLacking)) lacking.add(name);
  });
  return [...lacking].map((feature) => ({
    feature,
    line: lineAt(source, source.indexOf(feature)),
  }));
}
