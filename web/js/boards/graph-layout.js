// Lays a graph out in layers, so that all the arrows but those that close a cycle point down.
//
// Dagre places the nodes. It also gives each arrow a point between any two layers, and a place of
// its own in each layer that it passes. An arrow is drawn straight down through those places, and
// moves sideways only between layers, so it cannot cross a third node.

import * as dagre from "../../vendor/dagre.esm.js";
import { svg } from "../dom.js";
import { loop, pathOf, split, through } from "./curves.js";

/** @import { Position } from "../types.js" */
/** @import { Point } from "./curves.js" */
/** @typedef {string | number} Name */
/** @typedef {Position & { edges: [Name, Name][], tokens: Name[] }} Graph */
/** @typedef {Point & { width: number }} Box */

const NODE_HEIGHT = 38;
const LOOP_WIDTH = 40;
const SPACING = { nodesep: 26, edgesep: 16, ranksep: 58, marginx: 8, marginy: 30 };

/** @param {string} name */
const nodeWidth = (name) => Math.max(NODE_HEIGHT, 16 + 9 * name.length);

/**
 * @param {Box} from
 * @param {Point[]} points Between layers and in a layer, by turns.
 * @param {Box} to
 */
function arrow(from, points, to) {
  const half = (Math.sign(to.y - from.y) * NODE_HEIGHT) / 2;
  /** @type {(node: Box, towards: Point | undefined, y: number) => Point} */
  const rim = (node, towards = node, y) => {
    const reach = node.width / 2;
    return { x: node.x + Math.max(-reach, Math.min(reach, (towards.x - node.x) / 3)), y };
  };
  const passed = points.flatMap(({ x, y }, index) =>
    index % 2 ? [y - half, y + half].map((y) => ({ x, y })) : { x, y },
  );
  const [out, into] = [rim(from, points[0], from.y + half), rim(to, points.at(-1), to.y - half)];
  const curves = through([from, out, ...passed, into, to]);
  // The head is on the last point between layers, clear of other heads and of a token.
  return { curves, head: curves.length - 2 };
}

/** @param {Graph} graph */
function plan({ edges, tokens }) {
  const pairs = edges.map((edge) => edge.map(String));
  const names = [...new Set([...pairs.flat(), ...tokens.map(String)])];
  // A name such as "constructor" would be no safe key for Dagre, so it gets numbers.
  const id = (/** @type {string} */ name) => `${names.indexOf(name)}`;
  const graph = new dagre.Graph().setGraph({ ...SPACING });
  for (const name of names) {
    const room = pairs.some(([from, to]) => from === name && to === name) ? 2 * LOOP_WIDTH : 0;
    graph.setNode(id(name), { width: nodeWidth(name) + room, height: NODE_HEIGHT });
  }
  for (const [from = "", to = ""] of pairs) if (from !== to) graph.setEdge(id(from), id(to), {});
  dagre.layout(graph);

  /** @type {(name: string) => Box} */
  const box = (name) => ({ ...graph.node(id(name)), width: nodeWidth(name) });
  const arrows = pairs.map(([from = "", to = ""]) => {
    const [tail, tip] = [box(from), box(to)];
    if (from !== to) return arrow(tail, graph.edge(id(from), id(to)).points.slice(1, -1), tip);
    const rightEnd = { x: tail.x + (tail.width - NODE_HEIGHT) / 2, y: tail.y };
    return { curves: split(loop(rightEnd, 0), 0.5).halves, head: 1 };
  });
  const { width, height } = graph.graph();
  return { nodes: new Map(names.map((name) => [name, box(name)])), arrows, width, height };
}

/** @type {WeakMap<Graph, ReturnType<typeof plan>>} */
const plans = new WeakMap();

/**
 * The layout, which is kept since every redraw asks for it.
 * @param {Graph} graph
 */
export function layout(graph) {
  const known = plans.get(graph) ?? plan(graph);
  plans.set(graph, known);
  return known;
}

/** @param {ReturnType<typeof plan>} plan */
export function edges({ arrows, width, height }) {
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
    ...arrows.flatMap(({ curves, head }) => {
      const [at = { x: 0, y: 0 }, ahead = at] = curves[head] ?? [];
      const degrees = (Math.atan2(ahead.y - at.y, ahead.x - at.x) * 180) / Math.PI;
      const transform = `translate(${at.x} ${at.y}) rotate(${degrees})`;
      return [
        svg("path", { d: pathOf(curves) }),
        svg("polygon", { points: "-5,-4.5 6,0 -5,4.5", transform }),
      ];
    }),
  );
}
