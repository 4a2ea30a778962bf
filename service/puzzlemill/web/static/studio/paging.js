// Where a bank's routes are.

/**
 * @param {string} bank
 * @returns {string}
 */
export function pathOf(bank) {
  return `/banks/${encodeURIComponent(bank)}`;
}
