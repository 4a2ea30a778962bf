// A crossword being filled in: its letters, the cursor, and undo. It knows nothing of the page.

import { same } from "../boards/geometry.js";

/** @typedef {import("../boards/geometry.js").Cell} Cell */
/** @typedef {import("../boards/crossword.js").Entry} Entry */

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
export const isAlike = (typed, text) => loosely.compare(typed.toUpperCase(), text) === 0;

export class Sheet {
  #crossword;
  #past = [];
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
   */
  constructor(crossword, letters) {
    const { rows, cols } = crossword.surface;
    this.#crossword = crossword;
    this.letters = Array.from({ length: rows * cols }, (_, index) => letters[index] ?? "");
    const open = crossword.entries.filter((entry) => !this.wordOf(entry));
    this.entry = open.find(({ gates }) => gates.length) ?? open[0] ?? crossword.entries[0];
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
    this.#anchor ??= this.#remember();
    const { cells } = this.entry;
    const letters = [...this.#anchor.letters];
    let [place, used] = [this.#anchor.place, 0];
    for (; place < cells.length && used < typed.length; place++) {
      const given = this.#crossword.given(cells[place]);
      // A player may type a given letter or leave it out.
      if (!given) letters[this.#crossword.surface.index(cells[place])] = typed[used++];
      else if (isAlike(typed[used], given)) used++;
    }
    this.#hasReachedEnd = place === cells.length;
    Object.assign(this, { letters, place: Math.min(place, cells.length - 1) });
    return used < typed.length ? typed.slice(0, used).join("") : text;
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
    const isStepping = isBackwards && !this.letters[index()];
    this.select(this.entry, Math.max(0, this.place - Number(isStepping)));
    if (!this.letters[index()]) return;
    this.#remember();
    this.letters = this.letters.with(index(), "");
  }

  /**
   * Write these entries as one step, and leave the others as they are.
   * @param {Record<string, string | string[]>} answer By name, such as "1 across": a word, or a
   *   letter for each of its cells, where "" leaves that cell as it is.
   */
  adopt(answer) {
    const letters = [...this.letters];
    for (const { name, cells } of this.#crossword.entries) {
      const word = answer[name] ?? [];
      (Array.isArray(word) ? word : lettersOf(word)).forEach((letter, place) => {
        if (!letter || !cells[place] || this.#crossword.given(cells[place])) return;
        letters[this.#crossword.surface.index(cells[place])] = letter;
      });
    }
    if (letters.every((letter, index) => letter === this.letters[index])) return;
    this.#remember();
    this.letters = letters;
  }

  restart() {
    if (!this.letters.some(Boolean)) return;
    this.#remember();
    this.letters = this.letters.map(() => "");
    this.select(this.entry);
  }

  undo() {
    Object.assign(this, this.#past.pop());
    this.#anchor = null;
  }

  #written(cell) {
    return this.#crossword.given(cell) || this.letters[this.#crossword.surface.index(cell)];
  }

  #remember() {
    const { letters, entry, place } = this;
    this.#past.push({ letters, entry, place });
    return this.#past.at(-1);
  }
}
