// Telling an input method's letters from the spelling by which it finds them.
//
// A phone's keyboard composes every English word, and that text belongs in the grid at once. Pinyin
// is composed in the same letters, and belongs nowhere. Nor does the end of a composition tell them
// apart, since a tap elsewhere commits it as it stands. What does is the scripts of the answers.

const SPELLING_SCRIPTS = ["Latin", "Bopomofo", "Hiragana"];

export class Composition {
  #spelling;
  #needsChoosing;
  /** The field's text when the composition began, or null if there is none. */
  #before = null;

  /** @param {string[]} scripts The `scripts` of the crossword's view. */
  constructor(scripts) {
    const foreign = SPELLING_SCRIPTS.filter((script) => !scripts.includes(script));
    const classes = foreign.map((script) => `\\p{Script=${script}}`).join("");
    this.#spelling = new RegExp(`[${classes}]`, "gu");
    // Chinese characters are only candidates until one is chosen.
    this.#needsChoosing = scripts.includes("Han");
  }

  get isOpen() {
    return this.#before !== null;
  }

  /** @param {string} text The field's. */
  begin(text) {
    this.#before = text;
  }

  /**
   * @param {string} text The field's.
   * @returns {string} What of it belongs in the grid for now.
   */
  shown(text) {
    if (!this.isOpen) return text;
    return this.#needsChoosing ? this.#before : this.#withoutSpelling(text);
  }

  /**
   * @param {string} text The field's.
   * @returns {string} What of it belongs in the grid for good.
   */
  end(text) {
    const kept = this.isOpen ? this.#withoutSpelling(text) : text;
    this.#before = null;
    return kept;
  }

  #withoutSpelling(text) {
    const typed = text.startsWith(this.#before) ? this.#before : "";
    return typed + text.slice(typed.length).replace(this.#spelling, "");
  }
}
