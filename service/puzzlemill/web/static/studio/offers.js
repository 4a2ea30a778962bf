// Which parameters the form offers at the moment, by the rules that each kind declares.

/**
 * See `core/form.py`.
 * @typedef {object} Entry
 * @property {string} label
 * @property {string | null} hint
 * @property {"words" | "look" | "size" | "main" | "more" | "reading"} place
 * @property {"plain" | "tiles" | "word list" | "grid" | "grid or picture"} control
 * @property {Record<string, {label: string, picture: string | null, excludes: string[]}>} choices
 * @property {string[]} excludes
 * @property {string[]} needs
 * @property {string[]} not_for
 */

/**
 * The parameters that do not go with what has been chosen. Of two that exclude each other and are
 * both set, the earlier stays.
 * @param {import("./parameters.js").Parameter[]} parameters
 * @param {Record<string, Entry>} entries
 * @returns {Set<string>}
 */
export function withheld(parameters, entries) {
  // A list has no value while it is being read, and rules nothing out.
  const isRuled = ({ name }) => name in entries && entries[name].control !== "word list";
  const ruled = parameters.filter(isRuled);
  const names = new Set();
  const chosen = new Set();
  for (const { name, value } of ruled) {
    if (names.has(name) || value() === undefined) continue;
    const { excludes, choices } = entries[name];
    chosen.add(name);
    for (const other of [...excludes, ...(choices[value()]?.excludes ?? [])]) names.add(other);
  }
  for (const { name } of ruled) {
    const { needs } = entries[name];
    const isMet = needs.some((other) => chosen.has(other) && !names.has(other));
    if (needs.length > 0 && !isMet) names.add(name);
  }
  return names;
}

/**
 * @param {Record<string, Entry>} entries
 * @param {string} generator
 * @returns {[string, Entry][]} Those that go with the generator.
 */
export function entriesFor(entries, generator) {
  return Object.entries(entries).filter(([, entry]) => !entry.not_for.includes(generator));
}
