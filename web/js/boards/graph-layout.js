// Lays a graph out in layers, so that all the arrows but those that close a cycle point down.

import { svg } from "../dom.js";
import { bowed, loop, split, WIDTH } from "./curves.js";

/** @import { Position } from "../types.js" */
/** @typedef {string | number} Name */
/** @typedef {Position & { edges: [Name, Name][], tokens: Name[] }} Graph */
/** @typedef {{ x: number, y: number, layer: number }} Point */

const LAYER_HEIGHT = 100;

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
    /** @param {string} node */
    const sources = (node) =>
      arrows.flatMap(([from, to]) => (to === node && from !== to ? from : []));
    const free = rest.filter((node) => !sources(node).some((from) => rest.includes(from)));
    // A cycle leaves no node free. It is broken where an arrow from above enters it.
    const entered = rest.filter((node) => sources(node).some((from) => !rest.includes(from)));
    const layer = free.length > 0 ? free : [...entered, ...rest].slice(0, 1);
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
      const x = (WIDTH * (index + 0.5)) / nodes.length;
      points.set(node, { x, y: LAYER_HEIGHT * (layer + 0.5), layer });
    }
  }
  return {
    arrows,
    points,
    depth: layers.length,
    height: LAYER_HEIGHT * layers.length,
    width: Math.max(0, ...layers.map((nodes) => nodes.length)),
  };
}

/**
 * An arrow that skips a layer bows out, clear of the nodes between. One that points up bows the
 * other way, clear of any that points down.
 * @param {Point} from
 * @param {Point} to
 */
function curveOf(from, to) {
  if (from === to) return loop(from, from.x > WIDTH / 2 ? Math.PI - 0.5 : 0.5);
  const skipped = Math.abs(to.layer - from.layer) - 1;
  const side = Math.sign(WIDTH - from.x - to.x) || (Math.min(from.layer, to.layer) % 2 ? -1 : 1);
  const straight = skipped === 0 && to.layer > from.layer;
  return bowed(from, to, straight ? 0 : side * Math.min(34 + 16 * skipped, 80));
}

/** @param {ReturnType<typeof layout>} plan */
export function edges({ arrows, points, height }) {
  const head = { id: "arrowhead", orient: "auto", overflow: "visible" };
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${height}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("marker", head, svg("polygon", { points: "-3,-2.5 3,0 -3,2.5" })),
    ...arrows.flatMap(([from, to]) => {
      const [tail, tip] = [points.get(from), points.get(to)];
      if (!tail || !tip) return [];
      // Short of half way, where crossing arrows meet and a token may stand.
      const { path } = split(curveOf(tail, tip), 0.42);
      return svg("path", { d: path, "marker-mid": "url(#arrowhead)" });
    }),
  );
}
