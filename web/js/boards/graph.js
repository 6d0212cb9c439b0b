// A game on a graph. A move is made by picking a token, then a node.

import { html, styled } from "../dom.js";
import { counted } from "../format.js";
import { edges, layout } from "./graph-layout.js";
import { spot, star } from "./pieces.js";

/** @import { Board } from "../types.js" */
/** @import { Graph } from "./graph-layout.js" */

/** @type {Board<Graph>} */
export const graph = {
  last: "move",
  instruction: "Pick a token, then a node that an arrow leads it to.",
  hintKey: "Pick a token with a star, then a node with one.",
  touched: ({ token, to }) => [`token:${token}`, `node:${to}`],

  fits(position) {
    if (position.edges.length > 60 || position.tokens.length > 6) return false;
    const { points, depth, width } = layout(position);
    return (
      depth > 0 && depth <= 10 && width <= 5 && [...points.keys()].every((name) => name.length <= 8)
    );
  },

  draw(scene) {
    const plan = layout(scene.start);
    const tokens = scene.position.tokens.map(String);
    /** The service may list the moves of only one of the tokens on a node. */
    const movesFrom = (/** @type {string | undefined} */ node) =>
      scene.moves.filter(({ move }) => tokens[Number(move.token)] === node);
    const nodes = html("div");
    let picked = tokens.findIndex((node) => movesFrom(node).length > 0);

    /** @param {number} index */
    function token(index) {
      const moves = movesFrom(tokens[index]);
      const wins = scene.hints && moves.some((entry) => entry.wins);
      const label = `Token on ${tokens[index]}, with ${counted(moves.length, "move")}${wins ? ". It can win" : ""}`;
      const button = html(
        "button",
        {
          type: "button",
          class: wins ? "token winning" : "token",
          "data-spot": `token:${index}`,
          "data-piece": `token:${index}`,
          "aria-label": label,
          "aria-pressed": String(scene.active && index === picked),
          "aria-disabled": !scene.active && "true",
        },
        wins && star(),
      );
      button.addEventListener("click", () => {
        if (!scene.active) return;
        if (moves.length === 0) return scene.say("No arrow leads on from there.");
        picked = index;
        scene.say();
        place();
        nodes.querySelector(`button[data-spot="token:${index}"]`)?.closest("button")?.focus();
      });
      return button;
    }

    function place() {
      const moves = scene.active ? movesFrom(tokens[picked]) : [];
      const drawn = [...plan.points].map(([name, { x, y }]) => {
        const leading = moves.filter(({ move }) => String(move.to) === name);
        const entry = leading.find(({ move }) => move.token === picked) ?? leading[0];
        const held = tokens.flatMap((node, index) => (node === name ? token(index) : []));
        const node = spot(scene, { id: `node:${name}`, look: "node", entry }, name);
        return styled(
          html("div", { class: "site" }, node, html("div", { class: "held" }, ...held)),
          { x, y },
        );
      });
      nodes.replaceChildren(...drawn);
    }

    place();
    return html("div", { class: "graph" }, edges(plan), nodes);
  },
};
