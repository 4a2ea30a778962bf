// Marking a crossword, after `check` in engines/crossword/checker.py.

import { sentences, t, tp } from "../language.js";
import { entryName } from "../play/clues.js";
import { cellsOf } from "./spelling.js";

/**
 * @typedef {object} Key One entry of the mark scheme, which lists them as the view does its clues.
 * @property {string} name Such as "1 across".
 * @property {string[]} letters As in the grid.
 * @property {string[]} spellings The whole word, as the grid has it and as its list did.
 * @property {string[][]} forms For each cell, how any word through it spells that letter.
 * @property {boolean} is_turkish
 */

const NAMED_AT_MOST = 8;

/**
 * @param {any} view
 * @param {{entries: Key[]}} scheme
 * @param {Record<string, string>} answer
 * @returns {Partial<import("../play/marker.js").Verdict>}
 */
export function checkCrossword(view, scheme, answer) {
  const entries = scheme.entries.map((key, place) => ({
    ...view.clues[place],
    ...key,
    guess: answer[key.name] ?? "",
  }));
  const misfits = entries.filter((entry) => !isRight(entry));
  const missed = misfits.length && isAnotherFill(view, entries) ? [] : misfits;
  const wrong = missed.filter(({ guess }) => guess.trim());
  const missing = missed.filter(({ guess }) => !guess.trim());
  const tally = { right: entries.length - missed.length, all: entries.length };
  return {
    correct: !missed.length,
    reason: sentences(
      t("Entries right: {right} of {all}.", tally),
      wrong.length && t("Wrong: {entries}.", { entries: someOf(wrong) }),
      missing.length && t("Missing: {entries}.", { entries: someOf(missing) }),
    ),
    marks: Object.fromEntries(entries.map((entry) => [entry.name, !missed.includes(entry)])),
  };
}

const means = (guess, key) => key.spellings.includes(cellsOf(guess, key.is_turkish).join(""));

/** A player who fills a grid writes the É of CAFÉ into the word that crosses it too. */
function isRight(entry) {
  const { guess, forms } = entry;
  const letters = cellsOf(guess, entry.is_turkish);
  const isAllowed = (letter, place) => forms[place].includes(letter);
  return means(guess, entry) || (letters.length === forms.length && letters.every(isAllowed));
}

/** Whether the words that have no clues were fitted in differently, but by the rules. */
function isAnotherFill(view, entries) {
  const grid = view.grid.map((row) => [...row]);
  const bank = new Set(entries.filter(({ clue }) => !clue));
  return entries.every((slot) => {
    const meant = (slot.clue ? [slot] : [...bank]).find((key) => means(slot.guess, key));
    bank.delete(meant);
    const fits = ([row, col], place) =>
      (grid[row][col] ||= meant.letters[place]) === meant.letters[place];
    return meant?.letters.length === slot.cells.length && slot.cells.every(fits);
  });
}

function someOf(all) {
  const entries = all.slice(0, NAMED_AT_MOST).map(entryName).join(tp("list", ", "));
  const count = all.length - NAMED_AT_MOST;
  return count > 0 ? t("{entries} and {count:,} more", { entries, count }) : entries;
}
