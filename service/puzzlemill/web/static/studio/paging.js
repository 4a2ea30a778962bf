// Pages of a bank. The server only reads forwards from a position, which is quick anywhere in a
// bank, so an earlier page is found by searching for its cursor.

import { get } from "../api.js";

export const PAGE = 24;

/** @typedef {{bank: string, kind?: string, difficulty?: string}} Selection */

/**
 * @param {string} bank
 * @returns {string}
 */
export function pathOf(bank) {
  return `/banks/${encodeURIComponent(bank)}`;
}

/**
 * @param {Selection} selection
 * @param {number | string} after
 * @returns {Promise<{puzzles: any[], following: number | null}>} With the position of the puzzle
 *   that comes next, if any does.
 */
export async function pageAfter({ bank, kind, difficulty }, after) {
  const read = async (after, limit) =>
    (await get(`${pathOf(bank)}/puzzles`, { kind, difficulty, after, limit })).puzzles;
  const found = await read(after, PAGE + 1);
  // A page of very large puzzles may be short without being the last.
  const isShort = found.length > 0 && found.length <= PAGE;
  const [following] = isShort ? await read(found.at(-1).position, 1) : found.slice(PAGE);
  return { puzzles: found.slice(0, PAGE), following: following?.position ?? null };
}

/**
 * The cursor of the earliest page that leaves out nothing up to a position. It strides back twice
 * as far each time, then halves the gap. Without a filter, the first guess is right.
 * @param {Selection} selection
 * @param {number} end
 * @returns {Promise<number>}
 */
export async function cursorEndingAt(selection, end) {
  let [tooEarly, reaching] = [-1, end];
  for (let stride = PAGE; reaching - tooEarly > 1; stride *= 2) {
    const guess = tooEarly < 0 ? Math.max(0, end - stride) : Math.floor((tooEarly + reaching) / 2);
    const { puzzles, following } = await pageAfter(selection, guess);
    if (following !== null && following <= end) tooEarly = guess;
    else if (puzzles[PAGE - 1]?.position <= end) return guess;
    else reaching = guess;
  }
  return reaching;
}
