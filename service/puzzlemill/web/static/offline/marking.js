// Marking with no server. Each checker follows its engine's `check`, from the player's view and
// the engine's `mark_scheme`, and tests/page/test_offline_marking.py holds the two together.

import { checkCrossword } from "./crossword-checker.js";
import { checkMaze, checkSnake } from "./route-checkers.js";

/** @typedef {import("../play/marker.js").Verdict} Verdict */

/** @type {Record<string, (view: any, scheme: any, answer: any) => Partial<Verdict>>} */
const CHECKERS = { maze: checkMaze, snake: checkSnake, crossword: checkCrossword };

/**
 * @param {import("./contents.js").Playable} puzzle
 * @param {unknown} answer As a game gives it.
 * @returns {Verdict}
 */
export function mark({ question: { id, kind, view }, scheme }, answer) {
  return { shortest: null, marks: {}, ...CHECKERS[kind](view, unscrambled(scheme, id), answer) };
}

/** Undoes `_scrambled` of export/playable/page.py. */
function unscrambled(text, key) {
  const unmixed = (byte, place) => byte.charCodeAt(0) ^ key.charCodeAt(place % key.length);
  return JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(text), unmixed)));
}
