// Building elements. A string only ever becomes a text node, so users' text stays text.

/** @typedef {Node | string | number | null | undefined | false | Child[]} Child */

/**
 * An HTML element. An attribute named `on…` is a listener. One that is `true` is set bare, and
 * one that is `false`, null or undefined is left out. `aria-…` booleans are written as words.
 * @param {string} tag
 * @param {Record<string, unknown> | null} [attributes]
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2).toLowerCase(), value);
    else if (typeof value !== "boolean" || name.startsWith("aria-")) {
      element.setAttribute(name, String(value));
    } else element.toggleAttribute(name, value);
  }
  return fill(element, children);
}

/**
 * Replace an element's children. Lists are flattened, and `false`, null and undefined left out.
 * @template {Element} T
 * @param {T} element
 * @param {...Child} children
 * @returns {T}
 */
export function fill(element, ...children) {
  const content = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child !== null && child !== undefined && child !== false) content.append(child);
  }
  element.replaceChildren(content);
  return element;
}
