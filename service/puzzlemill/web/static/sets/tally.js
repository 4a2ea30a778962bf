// Which of a set's puzzles a pupil has done, kept in the browser.
//
// Each puzzle has a key of its own, so no tab ever writes back a list that another has added to.

import { Saved } from "../play/saved.js";

/** @typedef {"solved" | "shown"} Outcome It was solved, or else its answer was shown. */

export class Tally {
  #secret;
  /** The outcomes that the browser would not store. They last as long as the page. */
  #unstored = new Map();
  #news = new EventTarget();

  /** @param {string} secret */
  constructor(secret) {
    this.#secret = secret;
  }

  /** Whether outcomes will outlast the page. */
  get isKept() {
    return this.#unstored.size === 0 && this.savedGame(1).isKept;
  }

  /** @type {(number: number) => string} What a puzzle's saved game goes by. */
  idOf(number) {
    return `${this.#secret}.${number}`;
  }

  /** @type {(number: number) => Saved} */
  savedGame(number) {
    return new Saved(this.idOf(number));
  }

  /** @type {(number: number) => boolean} */
  isBegun(number) {
    return this.savedGame(number).read().some(Boolean);
  }

  /** @type {(number: number) => Outcome | undefined} */
  outcomeOf(number) {
    try {
      return localStorage.getItem(this.#keyOf(number)) ?? this.#unstored.get(number);
    } catch {
      return this.#unstored.get(number);
    }
  }

  /**
   * A puzzle's first outcome stands, so an answer that was shown earns no tick.
   * @param {number} number
   * @param {Outcome} outcome
   */
  record(number, outcome) {
    if (this.outcomeOf(number)) return;
    try {
      localStorage.setItem(this.#keyOf(number), outcome);
    } catch {
      this.#unstored.set(number, outcome);
    }
    this.#news.dispatchEvent(new Event("change"));
  }

  /**
   * Forget these puzzles' outcomes and games. What is held in memory goes with the page.
   * @param {number[]} numbers
   */
  erase(numbers) {
    for (const number of numbers) {
      // Even an emptied grid is written over, or Undo would give the next pupil its letters.
      const saved = this.savedGame(number);
      if (saved.read().length > 0) saved.write([], {});
      if (this.outcomeOf(number) && !this.#unstored.has(number)) {
        localStorage.removeItem(this.#keyOf(number));
      }
    }
  }

  /**
   * Call a listener now, and whenever this tab or another may have changed an outcome.
   * @param {() => void} listener
   * @param {AbortSignal} signal Ends the watching.
   */
  watch(listener, signal) {
    this.#news.addEventListener("change", listener, { signal });
    for (const type of ["storage", "pageshow", "visibilitychange"]) {
      addEventListener(type, listener, { signal });
    }
    listener();
  }

  #keyOf(number) {
    return `puzzlemill.set.${this.idOf(number)}`;
  }
}
