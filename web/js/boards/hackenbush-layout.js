// Lays a Hackenbush drawing out as trees that grow from the ground, with its other edges bowed.

import { bowed, loop, split, WIDTH } from "./curves.js";

/** @import { Position } from "../types.js" */
/** @import { Point } from "./curves.js" */
/** @import { Name } from "./graph-layout.js" */
/** @typedef {Position & { edges: [Name, Name][], ground: Name | Name[] }} Hackenbush */

const LAYER_HEIGHT = 72;
/** The least room between handles that keeps them apart on a phone. */
const CLEARANCE = 32;

/**
 * A node stands as high as its shortest way to the ground, and midway under the nodes it holds up.
 * @param {string[][]} pairs
 * @param {string[]} ground
 */
function placeNodes(pairs, ground) {
  const roots = ground.filter((name) => pairs.flat().includes(name));
  const tree = new Map(
    roots.map((name) => [name, { layer: 0, above: /** @type {string[]} */ ([]) }]),
  );
  // A map's loop also visits what is added to it, so this is a breadth-first search.
  for (const [name, { layer, above }] of tree) {
    for (const next of pairs.filter((pair) => pair.includes(name)).flat()) {
      if (tree.has(next)) continue;
      tree.set(next, { layer: layer + 1, above: [] });
      above.push(next);
    }
  }
  /** @type {Map<string, { column: number, layer: number }>} */
  const places = new Map();
  let width = 0;
  /** @type {(name: string) => number} */
  const place = (name) => {
    const { layer = 0, above = [] } = tree.get(name) ?? {};
    const columns = above.length > 0 ? above.map(place) : [width++];
    const column = (Math.min(...columns) + Math.max(...columns)) / 2;
    places.set(name, { column, layer });
    return column;
  };
  for (const root of new Set(roots)) place(root);
  return { places, width, depth: Math.max(0, ...[...tree.values()].map(({ layer }) => layer)) };
}

/** @param {Hackenbush} position */
export function layout({ edges, ground }) {
  const pairs = edges.map((edge) => edge.map(String).sort());
  const { places, width, depth } = placeNodes(pairs, [ground].flat().map(String));
  const floor = LAYER_HEIGHT * (depth + 1);
  const pitch = Math.min(110, WIDTH / width);
  const nodes = new Map(
    [...places].map(([name, { column, layer }]) => [
      name,
      { x: WIDTH / 2 + pitch * (column - (width - 1) / 2), y: floor - LAYER_HEIGHT * layer },
    ]),
  );

  /** @type {Point[]} */
  const taken = [...nodes.values()];
  /** @param {Point} point */
  const isClear = ({ x, y }) =>
    x > 12 &&
    x < WIDTH - 12 &&
    y > 12 &&
    y < floor - 12 &&
    taken.every((other) => Math.hypot(x - other.x, y - other.y) >= CLEARANCE);
  let crowded = false;

  // Each edge takes the straightest curve on which its handle has room.
  const drawn = pairs.map((pair, index) => {
    const [from = { x: 0, y: 0 }, to = from] = pair.map((name) => nodes.get(name));
    const alike = pairs.map((other) => String(other) === String(pair));
    const bent = alike.filter(Boolean).length === 2 || from.y === to.y;
    const curves =
      from === to
        ? [-2, -1, -3, 0, 4, 1, 3].map((eighths) => loop(from, (eighths * Math.PI) / 4))
        : [...(bent ? [] : [0]), 20, -20, 36, -36, 54, -54].map((bow) => bowed(from, to, bow));
    const stops = alike.indexOf(true) === index ? [0.5, 0.35, 0.65] : [0.5];
    const tries = curves.flatMap((curve) =>
      stops.map((t) => ({ curve, handle: split(curve, t).point })),
    );
    const found = tries.find(({ handle }) => isClear(handle));
    crowded ||= !found;
    if (found) taken.push(found.handle);
    return found ?? [];
  });
  return { nodes, edges: drawn.flat(), width, depth, floor, height: floor + 20, crowded };
}
