// The editor for the parts of a sum: a game to a line.

import { fieldText, isJsonStructure, isWord, jsonOf, listNames } from "../fields.js";
import { either } from "../format.js";
import { Problem } from "../problem.js";
import { writeGroups } from "../typing.js";
import { linesOf } from "./plain.js";

/** @import { Fields } from "../fields.js" */
/** @import { Game, Position } from "../types.js" */
/** @import { Editor } from "./plain.js" */

/**
 * "subtraction heaps=10, 13 takes=1, 3", or JSON for a part that holds more than words.
 * @param {Position} part
 */
function writePart(part) {
  const fields = Object.entries(part).filter(([name]) => name !== "game" && name !== "play");
  if (!fields.every(([, value]) => [value].flat().every(isWord))) return fieldText(part);
  const texts = fields.map(([name, value]) => [name, writeGroups([value].flat())]);
  return [part.game, ...texts.filter(([, text]) => text).map((pair) => pair.join("="))].join(" ");
}

/** @param {string} text */
const folded = (text) => text.toLowerCase().replace(/[^a-z\d]/g, "");

/**
 * The game that the most words at the start of a line name, and the rest of the line.
 * @param {string} line
 * @param {Game[]} games
 */
function splitName(line, games) {
  const text = isJsonStructure(line) ? String(JSON.parse(line).game) : line;
  for (const { index } of [...text.slice(0, 60).matchAll(/\w\b/g)].reverse()) {
    const name = folded(text.slice(0, index + 1));
    const game = games.find(({ game, title }) => [game, title].map(folded).includes(name));
    if (game) return { game, rest: text.slice(index + 1).replace(/^\s*:/, " ") };
  }
  return null;
}

/**
 * Suggests the games whose names hold what was typed, as "Grundy's game" holds "Grundy".
 * @param {string} line
 * @param {Game[]} games
 */
function unknownGame(line, games) {
  const [name] = line.match(/^\D*[^\d\s]/) ?? [line];
  const near = games.filter(({ title }) => folded(name) && folded(title).includes(folded(name)));
  const titles = either.format(near.map(({ title }) => `“${title}”`));
  const advice = near.length > 0 ? ` Did you mean ${titles}?` : "";
  return new Problem(`Start each line with a game’s name. “${name}” is not one.${advice}`);
}

/**
 * A line such as "octal 0.07 10" leaves open which number is what.
 * @param {Game} game
 * @param {string[]} texts Names and values by turns.
 */
function refuseUnnamed({ game, example, fields }, texts) {
  const needed = { octal: "code", subtraction: "takes", custom: "rules" }[game];
  if (!needed || texts.includes(needed) || texts.includes("recipe")) return;
  const [first, named] = [fields[0]?.name ?? "", needed].map((name) =>
    writeGroups([example[name]].flat()),
  );
  throw new Problem(`Name the ${needed}, as in “${game} ${first} ${needed}=${named}”.`);
}

/**
 * @param {(game: Game, typed: Fields, games: Game[]) => Fields} readFields
 * @returns {Editor}
 */
export function partsEditor(readFields) {
  /**
   * What stands before any `name=` goes to the game's first field, so "kayles 5 7" is enough.
   * @param {string} line
   * @param {Game[]} games
   */
  function readPart(line, games) {
    if (isJsonStructure(line)) return line;
    const named = splitName(line, games);
    if (!named) throw unknownGame(line, games);
    const joined = named.rest.split(/[+&;]|\band\b/).slice(1);
    if (
      named.game.game !== "custom" &&
      joined.some((it) => /[a-z]/i.test(it) && splitName(it.trim(), games))
    ) {
      throw new Problem("Write one game to a line.");
    }
    const texts = [named.game.fields[0]?.name ?? "", ...named.rest.split(/[\s,]+(\w+)\s*=(?!=)/)];
    refuseUnnamed(named.game, texts);
    /** @type {Fields} */
    const typed = texts.flatMap((name, at) => (at % 2 ? [] : [[name, texts[at + 1] ?? ""]]));
    return jsonOf(readFields(named.game, typed, games), listNames(games));
  }

  return {
    lines: true,
    help: "A game to a line, such as `kayles 5 7` or `subtraction heaps=10 takes=1, 3`.",
    write: (positions) => positions.map(writePart).join("\n"),
    read(text, games) {
      const parts = linesOf(text).map((line, index) => {
        try {
          return readPart(line, games);
        } catch (error) {
          if (error instanceof Problem) error.pointer = `/${index}`;
          throw error;
        }
      });
      return `[${parts}]`;
    },
    place(text, index, games) {
      const lines = text.split("\n").map((line, at) => ({ line: line.trim(), number: at + 1 }));
      const found = lines.filter(({ line }) => line)[index];
      if (!found || text.trim().startsWith("[")) return `Part ${index + 1}`;
      const title = splitName(found.line, games)?.game.title;
      return `Line ${found.number}${title ? `, ${title}` : ""}`;
    },
  };
}
