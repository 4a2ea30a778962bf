// Which bank a view shows, and where a bank's routes are.

import { field, menu } from "./fields.js";
import { address, go } from "./router.js";
import { recall } from "./tab.js";

/** @typedef {{banks: {name: string}[], default: string}} Banks As the server lists them. */

/**
 * @param {string} bank
 * @returns {string}
 */
export function pathOf(bank) {
  return `/banks/${encodeURIComponent(bank)}`;
}

/**
 * The bank to show when the address names none: the last that was shown, the default, or any.
 * @param {Banks} listed
 * @returns {string | undefined}
 */
export function usualBank({ banks, default: ofTheServer }) {
  const names = banks.map(({ name }) => name);
  return [recall("bank"), ofTheServer, ...names].find((name) => names.includes(name));
}

/**
 * A menu that leads to the same view of another bank, if there is another.
 * @param {"browse" | "sets"} view
 * @param {Banks} listed
 * @param {string} shown
 * @returns {HTMLElement | false}
 */
export function bankMenu(view, { banks }, shown) {
  const onchange = ({ target }) => go(address(view, { bank: target.value }), "bank");
  const options = banks.map(({ name }) => ({ value: name, label: name }));
  const box = menu(options, shown, { id: "bank", onchange });
  return banks.length > 1 && field({ name: "bank", label: "Bank" }, box);
}
