// Plays a game of Nim to the end, with the solver's best move for both sides.

import createClient from "openapi-fetch";
import type { components, paths } from "./generated/api.js";

type Position = components["schemas"]["Position"];

const client = createClient<paths>({ baseUrl: process.argv[2] ?? "http://127.0.0.1:8080" });

// Checking `game` narrows a position to that game's fields.
function describe(position: Position): string {
  switch (position.game) {
    case "nim":
      return `heaps ${position.heaps.join(" ")}`;
    case "twenty_one":
      // @ts-expect-error -- tsc must know that 21 has no heaps.
      void position.heaps;
      return `total ${position.total}`;
    default:
      return position.game;
  }
}

const solved = await client.POST("/v1/solve", { body: { game: "nim", heaps: [5, 4, 3, 4] } });
if (solved.error) throw new Error(solved.error.detail);

let analysis = solved.data;
let player = 1;
console.log(analysis.summary);
while (analysis.best_move) {
  const body = { position: analysis.position, move: analysis.best_move.move };
  const { data, error } = await client.POST("/v1/play", { body });
  if (error) throw new Error(error.detail);
  analysis = data.analysis;
  console.log(`Player ${player}: ${data.played.text} Now ${describe(analysis.position)}.`);
  player = 3 - player;
}
console.log(`Player ${analysis.outcome === "N" ? player : 3 - player} wins.`);
