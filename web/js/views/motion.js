const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {HTMLElement} board */
function places(board) {
  const origin = board.getBoundingClientRect();
  return [...board.querySelectorAll("[data-piece]")].map((piece) => {
    const { x, y } = piece.getBoundingClientRect();
    return { piece, name: piece.getAttribute("data-piece"), x: x - origin.x, y: y - origin.y };
  });
}

/**
 * Redraws the board, and slides each `data-piece` from where it was.
 * @param {HTMLElement} board
 * @param {() => void} redraw
 */
export function sliding(board, redraw) {
  const before = places(board);
  redraw();
  if (calm.matches) return;
  for (const { piece, name, x, y } of places(board)) {
    const old = before.find((place) => place.name === name);
    if (!old || (old.x === x && old.y === y)) continue;
    const from = `${old.x - x}px ${old.y - y}px`;
    piece.animate({ translate: [from, "0 0"] }, { duration: 280, easing: "ease-out" });
  }
}
