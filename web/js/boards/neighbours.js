// Picking for the games whose moves take a few neighbouring pieces.

import { counted } from "../format.js";
import { picking } from "./picking.js";
import { star } from "./pieces.js";

/** @import { Option } from "./picking.js" */
/** @import { AnyScene } from "./pieces.js" */

/**
 * @param {AnyScene} scene
 * @param {Omit<Option, "label">[]} moves The spots of each are in order, and the first gets the star.
 * @param {{ noun: string, verb: string }} words
 */
export function pickingNeighbours(scene, moves, { noun, verb }) {
  const most = Math.max(0, ...moves.map(({ spots }) => spots.length));
  const options = moves.map((it) => ({
    ...it,
    label: `${verb} ${counted(it.spots.length, noun)}`,
  }));
  const { piece, buttons } = picking(scene, options, {
    prompt: `${verb} ${noun}s`,
    refusal(id, held) {
      if (!moves.some(({ spots }) => spots.includes(id))) return `No move takes that ${noun}.`;
      if (held.length === most) return `A move here takes at most ${counted(most, noun)}.`;
      return `That ${noun} is too far away, or across a gap. Put the others back first.`;
    },
  });
  // The service counts a move and its mirror image once, and so do the stars.
  const wins = moves.filter(({ entry, mirrored }) => scene.hints && entry.wins && !mirrored);

  /**
   * @param {string} id
   * @param {string} label
   * @param {string} [text]
   */
  function starred(id, label, text) {
    const takes = wins.flatMap(({ spots }) => (spots[0] === id ? spots.length : []));
    const words = `Taking ${takes.join(" or ")} from here wins`;
    const hint = takes.length > 0 ? { mark: star(takes.join()), words, wins: true } : null;
    return piece({ id, look: noun, label }, hint, text);
  }

  return { piece: starred, buttons };
}
