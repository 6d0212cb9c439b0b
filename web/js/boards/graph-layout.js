// Lays a graph out in layers, so that its arrows point down, and draws them.

import { svg } from "../dom.js";

/** @import { Position } from "../types.js" */
/** @typedef {string | number} Name */
/** @typedef {Position & { edges: [Name, Name][], tokens: Name[] }} Graph */
/** @typedef {{ x: number, y: number, layer: number }} Point `x` and `y` are from 0 to 100. */

/**
 * Puts each node in the layer of the longest path to it, under the nodes that lead there.
 * @param {Graph} graph
 */
export function layout({ edges, tokens }) {
  const arrows = edges.map((edge) => /** @type {[string, string]} */ (edge.map(String)));
  let rest = [...new Set([...arrows.flat(), ...tokens.map(String)])];
  /** @type {string[][]} */
  const layers = [];
  while (rest.length > 0) {
    const free = rest.filter(
      (node) => !arrows.some(([from, to]) => to === node && rest.includes(from)),
    );
    // Only a cycle that no token can reach leaves no node free.
    const layer = free.length > 0 ? free : rest.slice(0, 1);
    layers.push(layer);
    rest = rest.filter((node) => !layer.includes(node));
  }
  /** @type {Map<string, Point>} */
  const points = new Map();
  /** @param {string} node */
  const pull = (node) => {
    const above = arrows.flatMap(([from, to]) => (to === node && points.get(from)?.x) || []);
    return above.reduce((sum, x) => sum + x, 0) / (above.length || 1);
  };
  for (const [layer, nodes] of layers.entries()) {
    for (const [index, node] of nodes.toSorted((a, b) => pull(a) - pull(b)).entries()) {
      const [x, y] = [(index + 0.5) / nodes.length, (layer + 0.5) / layers.length];
      points.set(node, { x: 100 * x, y: 100 * y, layer });
    }
  }
  return {
    arrows,
    points,
    depth: layers.length,
    width: Math.max(0, ...layers.map((nodes) => nodes.length)),
  };
}

/**
 * An edge, with its head half way along. One that skips a layer bows out, clear of the nodes between.
 * @param {Point} from
 * @param {Point} to
 * @param {{ width: number, height: number }} size
 */
function arrow(from, to, { width, height }) {
  const skipped = Math.abs(to.layer - from.layer) - 1;
  const side = Math.sign(from.x + to.x - 100) || (from.layer % 2 ? 1 : -1);
  const bow = skipped > 0 ? side * Math.min(28 + 12 * skipped, 70) : 0;
  const [x1, x2] = [(from.x * width) / 100, (to.x * width) / 100];
  const [y1, y2] = [(from.y * height) / 100, (to.y * height) / 100];
  const [x, y] = [(x1 + x2) / 2 + bow, (y1 + y2) / 2];
  const [dx, dy] = [(x2 - x1) / 4, (y2 - y1) / 4];
  const d = `M${x1} ${y1}Q${x - dx} ${y - dy} ${x} ${y}Q${x + dx} ${y + dy} ${x2} ${y2}`;
  return svg("path", { d, "marker-mid": "url(#arrowhead)" });
}

/** @param {ReturnType<typeof layout>} plan */
export function edges({ arrows, points, depth }) {
  const size = { width: 400, height: 84 * depth };
  const head = { id: "arrowhead", orient: "auto", overflow: "visible" };
  return svg(
    "svg",
    { viewBox: `0 0 ${size.width} ${size.height}`, "aria-hidden": "true" },
    svg("marker", head, svg("polygon", { points: "-3,-2.5 3,0 -3,2.5" })),
    ...arrows.flatMap(([from, to]) => {
      const [tail, tip] = [points.get(from), points.get(to)];
      return tail && tip ? arrow(tail, tip, size) : [];
    }),
  );
}
