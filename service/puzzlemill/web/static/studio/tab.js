// What lasts as long as the tab. Where storage is full or forbidden, it lasts until a reload.

const kept = new Map();

/**
 * @param {string} name
 * @returns {any} Null if nothing was kept.
 */
export function recall(name) {
  if (kept.has(name)) return kept.get(name);
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)));
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  kept.set(name, value);
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // The copy in memory serves.
  }
}

/** Two sites may share a host under different paths, and must not share a token. */
function keyOf(name) {
  return `puzzlemill ${location.pathname} ${name}`;
}
