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

  /** Forget every outcome and game, a retired puzzle's too. What is in memory goes with the page. */
  erase() {
    for (const number of this.#storedNumbers()) {
      localStorage.removeItem(this.#keyOf(number));
      // A game is written over and not removed, so that its other tabs are emptied too.
      this.savedGame(number).write([], {});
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

  /** @returns {Set<number>} The puzzles of which the browser keeps anything. */
  #storedNumbers() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.includes(`.${this.#secret}.`));
      return new Set(keys.map((key) => Number(key.split(".").at(-1))));
    } catch {
      return new Set();
    }
  }

  #keyOf(number) {
    return `puzzlemill.set.${this.idOf(number)}`;
  }
}
