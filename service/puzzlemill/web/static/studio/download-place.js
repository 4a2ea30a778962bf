// How far the downloads of one bank, format and filter have come. It lasts in the browser's storage.
//
// In the order of number, the place is the last number that was passed. In any other order a part
// may hold any numbers, so the place waits for the last part, and a bookmark is kept until then.

/**
 * Where a download starts.
 * @typedef {object} Start
 * @property {number} since Only puzzles with higher numbers.
 * @property {string} [order] The rest is a bookmark in this order:
 * @property {number} [after] the last puzzle of the part before,
 * @property {number} [size] and the bank's last number when the first part was planned.
 */

/** @typedef {{last: number | null, remaining: number, size: number}} Part */

/** @type {Start} */
export const THE_BEGINNING = { since: 0 };

/** Where storage is full or forbidden, places last until a reload. */
const unstored = new Map();

/**
 * Where the download that follows a part starts.
 * @param {Start} start The part's own.
 * @param {Part} part
 * @param {string | null} order
 * @returns {Start}
 */
export function following(start, { last, remaining, size }, order) {
  if (remaining === 0) return { since: start.size ?? size };
  if (!order) return { since: last };
  return { since: start.since, order, after: last, size: start.size ?? size };
}

export class Place {
  #key;
  #identity;

  /**
   * @param {import("./listing.js").Listing & {identity: string}} listing
   * @param {string} format
   */
  constructor({ bank, where, identity }, format) {
    this.#key = `puzzlemill ${location.pathname} downloads ${JSON.stringify([bank, format, where])}`;
    this.#identity = identity;
  }

  /** @returns {{next?: Start, isOnlyNew?: boolean, limit?: number}} Empty before any download. */
  get kept() {
    let kept = unstored.get(this.#key);
    try {
      kept ??= JSON.parse(localStorage.getItem(this.#key));
    } catch {
      // Nothing was kept.
    }
    return kept?.identity === this.#identity ? kept : {};
  }

  /**
   * A bookmark of another order is dropped, which repeats some puzzles and loses none.
   * @param {string | null} order
   * @returns {Start}
   */
  startOfNew(order) {
    const { next = THE_BEGINNING } = this.kept;
    return next.order === order ? next : { since: next.since };
  }

  /**
   * Call this once a file has arrived. Taking old puzzles again does not move the place back.
   * @param {Start} next
   * @param {{isOnlyNew: boolean, limit?: number}} choices
   */
  moveTo(next, choices) {
    const { next: before = THE_BEGINNING } = this.kept;
    const kept = { identity: this.#identity, next: next.since < before.since ? before : next };
    try {
      localStorage.setItem(this.#key, JSON.stringify({ ...kept, ...choices }));
      unstored.delete(this.#key);
    } catch {
      unstored.set(this.#key, { ...kept, ...choices });
    }
  }
}
