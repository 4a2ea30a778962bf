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
  const words = name.replace(/_percent$/, " (%)").replace(/_tenths$/, " × 10");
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
 * An error's message, in which its field goes by the label that it has in the form.
 * @param {{field?: string | null, message: string}} error
 * @param {string} [label] If it is not the one that follows from the field's name.
 * @returns {string}
 */
export function complaint({ field, message }, label) {
  const usual = field && `“${titled(field)}”`;
  const labelled = message.split(/:? /)[0] === field;
  const text = labelled ? usual + message.slice(field.length) : message;
  return (label ? text.replaceAll(usual, `“${label}”`) : text).replaceAll("”: should ", "” should ");
}
