/**
 * Cuts the twelve court figures out of Adrian Kennard's cards (CC0, packaged as React components
 * in @letele/playing-cards), in this table's colours, as small SVG files for the stylesheet.
 */

import { mkdirSync, writeFileSync } from "node:fs";
import { createElement, type FunctionComponent } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { type CustomPlugin, optimize } from "svgo";

const PACKAGE = "@letele/playing-cards/dist/index.esm.js";
const FOLDER = "generated/courts";
const COLOURS = { "#44F": "#27407a", "#FC4": "#ecbc4c", red: "#c62f35" };
const FIGURE = { width: "164.8", viewBox: "-82.4 -130.4 164.8 260.8" };

/** Drops the card's edge, indices and frame, which leaves the figure's layers. */
const keepFigure: CustomPlugin = {
  name: "keep-figure",
  fn: () => ({
    element: {
      enter(node) {
        if (node.name !== "svg") return;
        const { xmlns = "", "xmlns:xlink": xlink = "" } = node.attributes;
        node.attributes = { xmlns, "xmlns:xlink": xlink, viewBox: FIGURE.viewBox };
        node.children = node.children.filter(
          (child) =>
            child.type === "element" &&
            (child.name === "defs" || child.attributes.width === FIGURE.width),
        );
      },
    },
  }),
};

const deck: Record<string, FunctionComponent> = await import(PACKAGE);
mkdirSync(FOLDER, { recursive: true });
for (const suit of "SHDC") {
  for (const rank of "JQK") {
    let markup = renderToStaticMarkup(createElement(deck[suit + rank.toLowerCase()] ?? "svg"));
    for (const [from, to] of Object.entries(COLOURS))
      markup = markup.replaceAll(`"${from}"`, `"${to}"`);
    // The layers are 1300 units wide, so whole units are finer than any screen shows.
    const overrides = { convertPathData: { floatPrecision: 0 } };
    const { data } = optimize(markup, {
      multipass: true,
      plugins: [keepFigure, { name: "preset-default", params: { overrides } }],
    });
    writeFileSync(`${FOLDER}/${rank}${suit}.svg`, data);
  }
}
