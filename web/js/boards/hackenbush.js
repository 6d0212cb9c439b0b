// Green Hackenbush: a drawing that stands on the ground, with a handle on each edge to cut it by.

import { html, styled, svg } from "../dom.js";
import { pathOf } from "./curves.js";
import { layout, WIDTH } from "./hackenbush-layout.js";
import { findMove, spot } from "./pieces.js";

/** @import { Board, Scene } from "../types.js" */
/** @import { Hackenbush } from "./hackenbush-layout.js" */

/**
 * The index that each standing edge had at the start. Edges keep their order, and those that join
 * the same nodes fall together.
 * @param {Scene<Hackenbush>} scene
 */
function standing({ start, history }) {
  let indices = [...start.edges.keys()];
  for (const { entry } of history) {
    const left = new Set(
      /** @type {unknown[]} */ (entry.position.edges).map((it) => JSON.stringify(it)),
    );
    indices = indices.filter(
      (index, at) => at !== entry.move.edge && left.has(JSON.stringify(start.edges[index])),
    );
  }
  return indices;
}

/** @type {Board<Hackenbush>} */
export const hackenbush = {
  last: "cut",
  instruction: "Pick an edge to cut. What no longer reaches the ground falls.",
  hintKey: "Pick an edge with a star.",
  touched: ({ edge }) => [`edge:${edge}`, `line:${edge}`],

  fits(position) {
    if (position.edges.length === 0 || position.edges.length > 40) return false;
    const { depth, width, edges, nodes } = layout(position);
    // A name has two lines of its column.
    const longest = Math.max(...[...nodes.keys()].map((name) => name.length));
    const isLegible = longest * Math.max(width, 4) <= 80;
    return depth <= 10 && width <= 8 && isLegible && edges.length === position.edges.length;
  },

  draw(scene) {
    const { edges, nodes, width, height, floor } = layout(scene.start);
    const indices = standing(scene);
    /** @type {HTMLElement[]} */
    const handles = [];
    const lines = edges.map(({ curve, handle }, index) => {
      const [d, edge] = [pathOf([curve]), indices.indexOf(index)];
      if (edge < 0) return svg("path", { d, class: "fallen" });
      const button = spot(scene, {
        id: `edge:${edge}`,
        look: "cut",
        entry: findMove(scene, { edge }),
      });
      handles.push(
        styled(html("div", { class: "site" }, button), {
          x: handle.x / WIDTH,
          y: handle.y / height,
        }),
      );
      const line = svg("path", { d, "data-spot": `line:${edge}` });
      line.addEventListener("click", (event) => {
        // The second half of a double click would cut for the next player.
        if (/** @type {MouseEvent} */ (event).detail < 2) button.click();
      });
      return line;
    });
    // Moves are worded by the names of their ends.
    const live = new Set(scene.position.edges.flat().map(String));
    const names = [...nodes]
      .filter(([name]) => live.has(name))
      .map(([name, { x, y }]) =>
        styled(html("span", { class: "site joint", "aria-hidden": "true" }, name), {
          x: x / WIDTH,
          y: y / height,
        }),
      );
    const drawing = svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${height}`, preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("rect", { x: 0, y: floor, width: WIDTH, height: height - floor, rx: 4 }),
      ...lines,
    );
    return styled(html("div", { class: "graph bush" }, drawing, ...names, ...handles), {
      width,
      height,
    });
  },
};
