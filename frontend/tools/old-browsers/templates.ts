import bcd from "@mdn/browser-compat-data" with { type: "json" };
import { type Finding, isLacking, lineAt } from "./support.ts";

/** Hints, which a browser may ignore. */
const OPTIONAL = new Set(["autocapitalize", "autocorrect", "fetchpriority", "loading"]);

export function checkTemplate(source: string): Finding[] {
  const { elements, global_attributes: everywhere } = bcd.html;
  // Blanks keep the line numbers.
  const markup = source.replace(/\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}/g, (it) => " ".repeat(it.length));
  return [...markup.matchAll(/<([a-z]+)([^>]*)>/g)].flatMap(
    ({ 1: tag = "", 2: rest = "", index }) => {
      const attributes = rest.replace(/"[^"]*"/g, "").match(/[a-z-]+/g) ?? [];
      const lacking = attributes.filter(
        (name) => !OPTIONAL.has(name) && isLacking(elements?.[tag]?.[name] ?? everywhere?.[name]),
      );
      if (isLacking(elements?.[tag])) lacking.push(tag);
      return lacking.map((feature) => ({ feature, line: lineAt(markup, index) }));
    },
  );
}
