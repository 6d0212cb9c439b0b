// Lays a Hackenbush drawing out as trees that grow from the ground, with its other edges bowed.

import { range } from "../dom.js";
import { bowed, loop, split } from "./curves.js";

/** @import { Position } from "../types.js" */
/** @import { Curve, Point } from "./curves.js" */
/** @import { Name } from "./graph-layout.js" */
/** @typedef {Position & { edges: [Name, Name][], ground: Name | Name[] }} Hackenbush */

export const WIDTH = 400;
const LAYER_HEIGHT = 72;
/** The least room between handles that keeps them apart on a phone. */
const CLEARANCE = 32;
const BOWS = [0, 20, -20, 36, -36, 54, -54];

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

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * Gives each edge the straightest curve that has room for a handle and runs through nothing else.
 * The short ones choose first, so that the long ones go round them. One with no room is left out.
 * @param {string[][]} pairs
 * @param {Map<string, Point>} nodes
 * @param {number} floor
 */
function routeEdges(pairs, nodes, floor) {
  const taken = [...nodes.values()];
  /** @param {Point} point */
  const hasRoom = (point) =>
    Math.abs(point.x - WIDTH / 2) < WIDTH / 2 - 12 &&
    Math.abs(point.y - floor / 2) < floor / 2 - 12 &&
    taken.every((other) => distance(point, other) >= CLEARANCE);
  /** @param {Curve} curve */
  const isClear = (curve) =>
    range(20).every((step) => {
      const { point } = split(curve, step / 20);
      return taken.every((other) => curve.includes(other) || distance(point, other) >= 17);
    });

  const ends = pairs.map((pair, index) => {
    const [from = { x: 0, y: 0 }, to = from] = pair.map((name) => nodes.get(name));
    return {
      from,
      to,
      index,
      twin: pairs.filter((other) => `${other}` === `${pair}`).length === 2,
    };
  });
  ends.sort((a, b) => distance(a.from, a.to) - distance(b.from, b.to));
  const routes = ends.flatMap(({ from, to, index, twin }) => {
    const curves =
      from === to
        ? [-2, -1, -3, 0, 4, 1, 3].map((eighths) => loop(from, (eighths * Math.PI) / 4))
        : BOWS.slice(twin ? 1 : 0).map((bow) => bowed(from, to, bow));
    const tries = curves.flatMap((curve) =>
      [0.5, 0.35, 0.65].map((t) => ({ index, curve, handle: split(curve, t).point })),
    );
    const found = tries.find(({ curve, handle }) => hasRoom(handle) && isClear(curve));
    if (found) taken.push(found.handle);
    return found ?? [];
  });
  return routes.sort((a, b) => a.index - b.index);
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

  return { nodes, edges: routeEdges(pairs, nodes, floor), width, depth, floor, height: floor + 20 };
}
