// A game on a graph. A move is made by picking a token, then a node.

import { html, styled } from "../dom.js";
import { counted } from "../format.js";
import { edges, layout } from "./graph-layout.js";
import { hintFor, spot } from "./pieces.js";

/** @import { Board } from "../types.js" */
/** @import { Graph } from "./graph-layout.js" */

/** @type {Board<Graph>} */
export const graph = {
  last: "move",
  instruction: "Pick a token, then a node that an arrow leads it to.",
  hintKey: "Pick a token with a star, then a node with one.",

  touched({ token, to }, { position: { tokens } }) {
    return [`token:${tokens.findIndex((node) => node === tokens[Number(token)])}`, `node:${to}`];
  },

  fits(position) {
    const { edges, tokens } = position;
    const names = [...edges.flat(), ...tokens].map(String);
    if (edges.length > 60 || tokens.length > 20 || names.length === 0) return false;
    if (names.some((name) => name.length > 12)) return false;
    const { width, height } = layout(position);
    return width <= 900 && height <= 1300;
  },

  draw(scene) {
    const plan = layout(scene.start);
    const tokens = scene.position.tokens.map(String);
    /** The service may list the moves of only one of the tokens on a node. */
    const movesFrom = (/** @type {string | undefined} */ node) =>
      scene.moves.filter(({ move }) => tokens[Number(move.token)] === node);
    const nodes = html("div");
    const movable = [...new Set(tokens)].filter((node) => movesFrom(node).length > 0);
    // Where there is a choice, no token is picked unasked: a click on another's node would move it.
    const picked = () => scene.draft.picks[0] ?? (movable.length === 1 ? movable[0] : undefined);

    /**
     * The tokens on a node are alike, so they are drawn as one, with their number.
     * @param {string} node
     */
    function token(node) {
      const index = tokens.indexOf(node);
      const count = tokens.filter((other) => other === node).length;
      const moves = movesFrom(node);
      const hint = moves.map((entry) => hintFor(scene, entry)).find(Boolean);
      const hope = hint ? `. It can ${hint.wins ? "win" : "draw"}` : "";
      const label = `${counted(count, "token")} on ${node}, with ${counted(moves.length, "move")}${hope}`;
      const button = html(
        "button",
        {
          type: "button",
          class: hint?.wins ? "token winning" : "token",
          "data-spot": `token:${index}`,
          "data-piece": `token:${index}`,
          "aria-label": label,
          "aria-pressed": String(scene.active && node === picked()),
          "aria-disabled": !scene.active && "true",
        },
        count > 1 && String(count),
        hint?.mark,
      );
      button.addEventListener("click", () => {
        if (!scene.active) return;
        if (moves.length === 0) return scene.say("No arrow leads on from there.");
        scene.draft.picks = [node];
        scene.say();
        place();
        nodes.querySelector(`button[data-spot="token:${index}"]`)?.closest("button")?.focus();
      });
      return button;
    }

    function place() {
      const moves = scene.active ? movesFrom(picked()) : [];
      const drawn = [...plan.nodes].map(([name, { x, y, width }]) => {
        const entry = moves.find(({ move }) => String(move.to) === name);
        const node = spot(scene, { id: `node:${name}`, look: "node", entry }, name);
        const standing = tokens.includes(name) && token(name);
        if (standing && !entry) node.addEventListener("click", () => standing.click());
        const site = html("div", { class: "site" }, node, standing);
        return styled(site, { x: x / plan.width, y: y / plan.height, span: width });
      });
      nodes.replaceChildren(...drawn);
    }

    place();
    const { width, height } = plan;
    const drawing = html("div", { class: "graph layers" }, edges(plan), nodes);
    return html("div", { class: "sideways" }, styled(drawing, { width, height }));
  },
};
