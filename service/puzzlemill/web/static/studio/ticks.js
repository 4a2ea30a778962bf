// Which of a bank's puzzles are ticked. They last as long as the tab, across pages and filters.
//
// Ticks are a set of positions. When more match than a request can name, they are instead the
// filter itself, up to the bank's last puzzle of that moment, less the positions in the set.

import { recall, remember } from "./tab.js";

/** The server takes 10,000 values in a filter, and a download adds a few of its own. */
export const MOST_NAMED = 9000;

/** @typedef {{where: string[], size: number, matching: number}} WholeFilter */

export class Ticks {
  #name;
  #identity;
  #filter;
  /** @type {WholeFilter | null} */
  #whole = null;
  /** @type {Set<number>} */
  #positions = new Set();

  /**
   * @param {import("./listing.js").Listing} listing
   * @param {string} identity The bank's, so that a new bank of the same name starts with none.
   */
  constructor({ bank, where }, identity) {
    [this.#name, this.#identity, this.#filter] = [`ticks ${bank}`, identity, where];
    const kept = recall(this.#name);
    const isOfAnotherFilter = kept?.whole && String(kept.whole.where) !== String(where);
    if (kept?.identity !== identity || isOfAnotherFilter) return;
    [this.#whole, this.#positions] = [kept.whole, new Set(kept.positions)];
  }

  /** @returns {number} */
  get count() {
    return this.#whole ? this.#whole.matching - this.#positions.size : this.#positions.size;
  }

  /** @returns {string[]} The conditions that select just the ticked puzzles. */
  get where() {
    const named = [...this.#positions].join(",");
    if (!this.#whole) return [`position=${named}`];
    const { where, size } = this.#whole;
    return [...where, `position<=${size}`, ...(named ? [`position!=${named}`] : [])];
  }

  /**
   * @param {number} position Of a puzzle that matches the filter.
   * @returns {boolean}
   */
  has(position) {
    const isNamed = this.#positions.has(position);
    return this.#whole ? position <= this.#whole.size && !isNamed : isNamed;
  }

  /**
   * @param {number[]} positions Of puzzles that match the filter.
   * @param {boolean} isTicked
   * @returns {boolean} False, with nothing changed, if a request could not name the result.
   */
  set(positions, isTicked) {
    const changed = positions.filter((position) => this.has(position) !== isTicked);
    if (changed.some((position) => position > this.#whole?.size)) return false;
    const named = new Set(this.#positions);
    for (const position of changed) if (!named.delete(position)) named.add(position);
    if (named.size > MOST_NAMED) return false;
    this.#keep(this.#whole, named);
    return true;
  }

  /**
   * Tick all that match. If they are too many to name, they take the place of earlier ticks.
   * @param {{positions: number[] | null, size: number, matching: number}} matches
   */
  setAll({ positions, size, matching }) {
    if (!positions || !this.set(positions, true)) {
      this.#keep({ where: this.#filter, size, matching }, new Set());
    }
  }

  clear() {
    this.#keep(null, new Set());
  }

  #keep(whole, positions) {
    [this.#whole, this.#positions] = [whole, positions];
    remember(this.#name, { identity: this.#identity, whole, positions: [...positions] });
  }
}
