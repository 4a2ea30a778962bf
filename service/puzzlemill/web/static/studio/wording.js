// The server's names and numbers, as people read them.

/** @typedef {{kind: string, recipe: object, puzzle: any, grade: any, id: string}} PuzzleRecord */

export const BANDS = ["easy", "medium", "hard", "expert"];

const TITLES = new Map([
  ["cols", "Columns"],
  ["klein", "Klein bottle"],
  ["min_score", "Lowest score"],
  ["mobius", "Möbius strip"],
  ["plane", "Flat"],
]);

/**
 * A name such as `braid_percent` as a label: "Braid (%)".
 * @param {string} name
 * @returns {string}
 */
export function titled(name) {
  const words = name.replace(/_percent$/, " (%)");
  return TITLES.get(name) ?? words[0].toUpperCase() + words.slice(1).replaceAll("_", " ");
}

/**
 * @param {number} value
 * @returns {string}
 */
export function number(value) {
  return value.toLocaleString("en");
}

/**
 * Such as "1 puzzle" or "1,200 puzzles".
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Such as "8 × 12 · Möbius strip". The plane goes without saying.
 * @param {{rows: number, cols: number, surface: string}} board
 * @returns {string}
 */
export function boardOf({ rows, cols, surface }) {
  return `${rows} × ${cols}${surface === "plane" ? "" : ` · ${titled(surface)}`}`;
}

/**
 * An error's message, with the key that it begins with put as the form's label.
 * @param {{field?: string | null, message: string}} error
 * @returns {string}
 */
export function complaint({ field, message }) {
  const labelled = message.split(/:? /)[0] === field;
  const text = labelled ? `“${titled(field)}”${message.slice(field.length)}` : message;
  return text.replaceAll("”: should ", "” should ");
}
