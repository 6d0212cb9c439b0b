// The lines of a graph, in a drawing whose units are about a pixel.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {[Point, Point, Point, Point]} Curve A cubic Bézier curve. */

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
 * The curve cut in two at `t`, and that point.
 * @param {Curve} curve
 * @param {number} t From 0 to 1.
 * @returns {{ halves: Curve[], point: Point }}
 */
export function split([a, b, c, d], t) {
  const [ab, bc, cd] = [between(a, b, t), between(b, c, t), between(c, d, t)];
  const [abc, bcd] = [between(ab, bc, t), between(bc, cd, t)];
  const point = between(abc, bcd, t);
  return {
    halves: [
      [a, ab, abc, point],
      [point, bcd, cd, d],
    ],
    point,
  };
}

/**
 * A smooth line through points that go steadily down or up. Its slope at a point is the harmonic
 * mean of those on either side, which keeps each piece within the box of its two ends.
 * @param {Point[]} points
 * @returns {Curve[]}
 */
export function through(points) {
  const pieces = points.slice(1).map((to, index) => {
    const from = points[index] ?? to;
    return { from, to, slope: (to.x - from.x) / (to.y - from.y) };
  });
  return pieces.map(({ from, to, slope }, index) => {
    /** @type {(end: Point, dy: number, beyond: number | undefined) => Point} */
    const control = (end, dy, beyond = slope) => {
      const mean = slope * beyond > 0 ? (2 * slope * beyond) / (slope + beyond) : 0;
      return { x: end.x + mean * dy, y: end.y + dy };
    };
    const third = (to.y - from.y) / 3;
    return [
      from,
      control(from, third, pieces[index - 1]?.slope),
      control(to, -third, pieces[index + 1]?.slope),
      to,
    ];
  });
}

/**
 * Curves that join end to end, as SVG writes them.
 * @param {Curve[]} curves
 */
export function pathOf(curves) {
  const points = curves.flatMap((curve, index) => curve.slice(index && 1));
  const [start, ...rest] = points.map(({ x, y }) => `${x} ${y}`);
  return `M${start}C${rest.join(" ")}`;
}
