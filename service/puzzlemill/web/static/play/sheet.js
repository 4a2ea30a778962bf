// A crossword being filled in: its letters and marks, the cursor, and undo. It knows nothing of the
// page.

import { same } from "../boards/geometry.js";
import { History } from "./history.js";

/** @typedef {import("../boards/geometry.js").Cell} Cell */
/** @typedef {import("../boards/crossword.js").Entry} Entry */
/** @typedef {Record<string, [string, boolean]>} Marks By entry, a word and whether it is right. */

// These follow words/spelling.py.
const SILENT = /['’‘ʼ`´＇ـ\p{Default_Ignorable_Code_Point}]/gu;
const LETTER = /^[\p{L}\p{N}]/u;

const graphemes = new Intl.Segmenter();
const loosely = new Intl.Collator("en", { sensitivity: "base" });

/**
 * One user-perceived character for each cell. Spaces and punctuation fill none. Letters keep their
 * case, since only the server knows whether the list's "i" is Turkish.
 * @param {string} text
 * @returns {string[]}
 */
export function lettersOf(text) {
  const plain = text.replace(SILENT, "").normalize("NFKC").replace(/[ßẞ]/g, "ss");
  const characters = [];
  for (const { segment } of graphemes.segment(plain)) {
    // Unicode leaves some vowel and tone signs, such as Burmese ones, outside their letter.
    const joins = /^\p{M}/u.test(segment) && characters.length > 0;
    characters.push(joins ? characters.pop() + segment : segment);
  }
  return characters.filter((each) => LETTER.test(each));
}

/**
 * Whether what a player typed is the grid's text, whatever the case and accents.
 * @type {(typed: string, text: string) => boolean}
 */
export const isAlike = (typed, text) =>
  loosely.compare(typed.toUpperCase(), text.toUpperCase()) === 0;

export class Sheet {
  #crossword;
  #history;
  /** @type {Marks} */
  #marks;
  /** The state before the text that is being typed, or null if none is. */
  #anchor = null;
  #hasReachedEnd = false;

  /** What the player wrote in each cell, in reading order. It is replaced, never changed. */
  letters;
  /** @type {Entry} */
  entry;
  /** The cursor's place in the entry. */
  place = 0;

  /**
   * @param {import("../boards/crossword.js").Crossword} crossword
   * @param {string[]} letters
   * @param {object | null} notes
   */
  constructor(crossword, letters, notes) {
    this.#crossword = crossword;
    this.load(letters, notes);
    const open = crossword.entries.filter((entry) => !this.wordOf(entry));
    this.entry = open.find(({ gates }) => gates.length) ?? open[0] ?? crossword.entries[0];
  }

  /** Take up saved letters and their notes. The cursor stays where it is. */
  load(letters, notes) {
    const { rows, cols } = this.#crossword.surface;
    this.letters = Array.from({ length: rows * cols }, (_, index) => letters[index] ?? "");
    this.#history = new History(notes?.steps);
    this.#marks = notes?.marks ?? {};
    this.#anchor = null;
  }

  /** What is saved beside the letters. */
  get notes() {
    return { steps: this.#history.latest(), marks: this.#marks };
  }

  get cursor() {
    return this.entry.cells[this.place];
  }

  get isInMidWord() {
    return this.#anchor !== null && !this.#hasReachedEnd;
  }

  get isFull() {
    return this.#crossword.cells.every((cell) => this.#written(cell));
  }

  /** A cell's letter as it is shown, or "". */
  letterAt(cell) {
    return this.#written(cell).toLocaleUpperCase(navigator.language);
  }

  /** An entry's word, or "" while it has a gap. */
  wordOf({ cells }) {
    const letters = cells.map((cell) => this.#written(cell));
    return letters.every(Boolean) ? letters.join("") : "";
  }

  /** The finished entries, as the server takes them. */
  answer() {
    const words = this.#crossword.entries.map((entry) => [entry.name, this.wordOf(entry)]);
    return Object.fromEntries(words.filter(([, word]) => word));
  }

  /** Every entry's letters, finished or not, and the cursor, as a request for a hint takes them. */
  standing() {
    const lettersIn = ({ name, cells }) => [name, cells.map((cell) => this.#written(cell))];
    const answer = Object.fromEntries(this.#crossword.entries.map(lettersIn));
    const [row, col] = this.cursor;
    return { answer, entry: this.entry.name, row, col };
  }

  /** Take the marks that an answer was given. */
  mark(answer, marks) {
    const marked = Object.entries(answer).map(([name, word]) => [name, [word, marks[name]]]);
    this.#marks = Object.fromEntries(marked);
  }

  /** Whether an entry is right, if that is known. A mark holds for as long as its word stands. */
  markOf(entry) {
    const mark = this.#marks[entry.name];
    return mark?.[0] === this.wordOf(entry) ? mark[1] : undefined;
  }

  select(entry, place = 0) {
    Object.assign(this, { entry, place });
    this.#anchor = null;
  }

  /** Put the cursor in a cell, in the entry that runs this way if there is one. */
  point(cell, way = this.entry.way) {
    const entries = this.#crossword.entriesAt(cell);
    const entry = entries.find((each) => each.way === way) ?? entries[0];
    this.select(entry, entry.cells.findIndex((each) => same(each, cell)));
  }

  /** Put the cursor in a cell, and in an entry that starts there if one does. */
  choose(cell) {
    const starting = this.#crossword.entriesAt(cell).filter(({ cells }) => same(cells[0], cell));
    this.point(cell, starting.length === 1 ? starting[0].way : this.entry.way);
  }

  turn() {
    this.point(this.cursor, this.entry.way ^ 1);
  }

  /** Go to the next entry, or with -1 the one before. */
  skip(step) {
    const { entries } = this.#crossword;
    this.select(entries.at((entries.indexOf(this.entry) + step) % entries.length));
  }

  /** An arrow across the entry first turns it. Otherwise it moves, over blocks and seams. */
  arrow(direction) {
    const { surface } = this.#crossword;
    const way = direction % 2;
    if (way !== this.entry.way && this.#crossword.entriesAt(this.cursor).length > 1) {
      return this.turn();
    }
    let cell = surface.step(this.cursor, direction);
    while (cell && !this.#crossword.has(cell)) cell = surface.step(cell, direction);
    this.point(cell ?? this.cursor, way);
  }

  /**
   * Lay out all that has been typed since the cursor was last put somewhere. Each call starts
   * afresh, since an input method revises its text, and a vowel sign joins the letter before it.
   * @param {string} text
   * @returns {string} As much of the text as there was room for.
   */
  type(text) {
    const typed = lettersOf(text);
    if (!typed.length && !this.#anchor) return text;
    this.#anchor ??= { letters: this.letters, place: this.place, steps: this.#history.length };
    const { cells, name } = this.entry;
    const letters = [...this.#anchor.letters];
    const room = cells.length - this.#anchor.place;
    let [place, used] = [this.#anchor.place, 0];
    for (const cell of cells.slice(place)) {
      const index = this.#crossword.surface.index(cell);
      const isFixed = this.#isFixed(cell);
      if (isFixed) letters[index] = this.letters[index];
      if (used === typed.length) continue;
      place++;
      // A player may type a fixed letter or leave it out. Text that fills the room left none out.
      if (!isFixed) letters[index] = typed[used++];
      else if (typed.length >= room || isAlike(typed[used], this.#written(cell))) used++;
    }
    this.#history.truncate(this.#anchor.steps);
    this.#history.record(this.#anchor.letters, letters, { entry: name, place: this.#anchor.place });
    this.#hasReachedEnd = place === cells.length;
    Object.assign(this, { letters, place: Math.min(place, cells.length - 1) });
    return typed.length > room ? typed.slice(0, room).join("") : text;
  }

  /** Enter text all at once. A word of the entry's length fills it, wherever the cursor is. */
  paste(text) {
    const isWhole = lettersOf(text).length === this.entry.cells.length;
    this.select(this.entry, isWhole ? 0 : this.place);
    this.type(text);
    this.#anchor = null;
  }

  /** Empty the cursor's cell. Going backwards from one with nothing to erase, empty the last. */
  erase(isBackwards) {
    const index = () => this.#crossword.surface.index(this.cursor);
    const isErasable = () => this.letters[index()] && !this.#isFixed(this.cursor);
    const isStepping = isBackwards && !isErasable();
    this.select(this.entry, Math.max(0, this.place - Number(isStepping)));
    if (isErasable()) this.#change(this.letters.with(index(), ""));
  }

  /**
   * Write these entries as one step, and leave the others as they are. If there is only one, as in
   * a hint, the cursor goes to its first gap, so that typing carries on from there.
   * @param {Record<string, string | string[]>} answer By name, such as "1 across": a word, or a
   *   letter for each of its cells, where "" leaves that cell as it is.
   */
  adopt(answer) {
    const letters = [...this.letters];
    const entries = this.#crossword.entries.filter(({ name }) => answer[name]);
    for (const { name, cells } of entries) {
      const word = answer[name];
      (Array.isArray(word) ? word : lettersOf(word)).forEach((letter, place) => {
        const cell = cells[place];
        if (!letter || !cell || this.#crossword.given(cell)) return;
        // A change of case alone would cost a word its mark.
        if (letter.toUpperCase() === this.#written(cell).toUpperCase()) return;
        letters[this.#crossword.surface.index(cell)] = letter;
      });
    }
    this.#change(letters);
    if (entries.length !== 1) return;
    const gap = entries[0].cells.findIndex((cell) => !this.#written(cell));
    this.select(entries[0], gap < 0 ? entries[0].cells.length - 1 : gap);
  }

  restart() {
    this.#change(this.letters.map(() => ""), { marks: this.#marks });
    this.#marks = {};
    this.select(this.entry);
  }

  undo() {
    const step = this.#history.undo(this.letters);
    if (!step) return;
    const entry = this.#crossword.entries.find(({ name }) => name === step.entry);
    this.letters = step.letters;
    this.#marks = step.marks ?? this.#marks;
    if (entry?.cells[step.place]) this.select(entry, step.place);
  }

  /** Whether typing leaves a cell as it is: its letter is given, or in a word marked right. */
  #isFixed(cell) {
    const entries = this.#crossword.entriesAt(cell);
    return Boolean(this.#crossword.given(cell)) || entries.some((entry) => this.markOf(entry));
  }

  #written(cell) {
    return this.#crossword.given(cell) || this.letters[this.#crossword.surface.index(cell)];
  }

  /** Replace the letters, as one step for Undo. */
  #change(letters, more) {
    const context = { entry: this.entry.name, place: this.place, ...more };
    this.#history.record(this.letters, letters, context);
    this.letters = letters;
  }
}
