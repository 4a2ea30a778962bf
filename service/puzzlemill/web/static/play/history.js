// What a crossword's Undo takes back. It is saved with the letters, so it outlasts a reload, and
// every tab of the puzzle has the same one.

// A browser has about 5 MB for all of a site's puzzles.
const SAVED_STEPS = 30;

/**
 * @typedef {object} Step
 * @property {[number, string][]} was The index and the former letter of each cell that changed.
 * @property {string} entry The name of the entry in which the cursor was.
 * @property {number} place
 * @property {import("./sheet.js").Marks} [marks] Those that a restart took away.
 */

export class History {
  /** @type {Step[]} */
  #steps;

  /** @param {unknown} saved What `latest` gave. Anything else is an empty history. */
  constructor(saved) {
    const isStep = (step) => Array.isArray(step?.was) && step.was.every(Array.isArray);
    this.#steps = Array.isArray(saved) && saved.every(isStep) ? saved : [];
  }

  get length() {
    return this.#steps.length;
  }

  /**
   * Add a step, unless no letter has changed.
   * @param {string[]} before
   * @param {string[]} after
   * @param {Omit<Step, "was">} context
   */
  record(before, after, context) {
    const was = [...before.entries()].filter(([index, letter]) => letter !== after[index]);
    if (was.length) this.#steps.push({ was, ...context });
  }

  /** @param {number} length How many of the oldest steps to keep. */
  truncate(length) {
    this.#steps.splice(length);
  }

  /**
   * Remove the last step.
   * @param {string[]} letters As they are now.
   * @returns {(Step & {letters: string[]}) | undefined} With the letters as they were before it.
   */
  undo(letters) {
    const step = this.#steps.pop();
    const was = new Map(step?.was);
    return step && { ...step, letters: letters.map((letter, index) => was.get(index) ?? letter) };
  }

  /** @returns {Step[]} Those that are worth saving. */
  latest() {
    return this.#steps.slice(-SAVED_STEPS);
  }
}
