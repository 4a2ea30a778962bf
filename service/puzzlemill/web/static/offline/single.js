// The host of an exported HTML file: one puzzle, marked and saved by the browser.

import { Saved } from "../play/saved.js";
import { layOutPuzzle } from "../play/table.js";
import { readContents } from "./contents.js";
import { mark } from "./marking.js";

const { puzzle } = readContents();

layOutPuzzle(document.querySelector("main"), {
  question: puzzle.question,
  saved: new Saved(puzzle.question.id),
  mark: async (answer) => mark(puzzle, answer),
});
