// The lines of a graph, in a drawing whose units are about a pixel.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {[Point, Point, Point, Point]} Curve A cubic Bézier curve. */

export const WIDTH = 400;

/**
 * A line whose middle is `bow` to the right of straight, as seen along it on the screen.
 * @param {Point} from
 * @param {Point} to
 * @param {number} bow
 * @returns {Curve}
 */
export function bowed(from, to, bow) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const out = ((4 / 3) * bow) / Math.hypot(dx, dy);
  /** @param {number} t */
  const control = (t) => ({ x: from.x + t * dx - out * dy, y: from.y + t * dy + out * dx });
  return [from, control(1 / 3), control(2 / 3), to];
}

/**
 * A loop from a node to itself.
 * @param {Point} node
 * @param {number} angle Where it points, in radians clockwise from the right.
 * @returns {Curve}
 */
export function loop(node, angle) {
  /** @param {number} turn */
  const control = (turn) => ({ x: node.x + 90 * Math.cos(turn), y: node.y + 90 * Math.sin(turn) });
  return [node, control(angle - 0.6), control(angle + 0.6), node];
}

/**
 * @param {Point} a
 * @param {Point} b
 * @param {number} t
 */
const between = (a, b, t) => ({ x: a.x + t * (b.x - a.x), y: a.y + t * (b.y - a.y) });

/**
 * The curve as a path with a vertex at `t`, where a marker can go, and that point.
 * @param {Curve} curve
 * @param {number} t From 0 to 1.
 */
export function split([a, b, c, d], t) {
  const [ab, bc, cd] = [between(a, b, t), between(b, c, t), between(c, d, t)];
  const [abc, bcd] = [between(ab, bc, t), between(bc, cd, t)];
  const point = between(abc, bcd, t);
  const [start, ...rest] = [a, ab, abc, point, bcd, cd, d].map(({ x, y }) => `${x} ${y}`);
  return { path: `M${start}C${rest.join(" ")}`, point };
}
