// A listing is a bank with a filter and an order. It lives in the address, in the server's words.

import { get } from "../api.js";
import { pathOf } from "./banks.js";
import { address, searchOf } from "./router.js";

/**
 * @typedef {object} Listing
 * @property {string} bank
 * @property {string[]} where Conditions such as `length>=80`, which must all hold.
 * @property {string | null} [order] A field, with `-` before it for falling.
 */

/** @typedef {{field: string, operator: string, values: string[]}} Condition */

/**
 * Links of release 1.0.0 have `kind`, `difficulty` and `after` in place of conditions.
 * @param {string} bank
 * @param {Record<string, string> & {where: string[]}} query
 * @returns {Listing}
 */
export function listingIn(bank, query) {
  const released = Object.entries({ kind: "kind=", difficulty: "difficulty=", after: "position>" });
  const named = released.map(([name, start]) => query[name] && start + query[name]);
  return { bank, where: [...named, ...query.where].filter(Boolean), order: query.order || null };
}

/**
 * @param {"browse" | "puzzle"} view
 * @param {Listing} listing
 * @param {Record<string, unknown>} [more]
 * @returns {string}
 */
export function addressIn(view, { bank, where, order }, more = {}) {
  return address(view, { bank, where, order, ...more });
}

/**
 * Ask one of the bank's routes about the listing.
 * @param {"browse" | "neighbours"} route
 * @param {Listing} listing
 * @param {import("../api.js").Query} query
 * @returns {Promise<any>}
 */
export function askAbout(route, { bank, where, order }, query) {
  return get(`${pathOf(bank)}/${route}${searchOf({ where, order })}`, query);
}

/**
 * @param {string} text A condition as the server spells it.
 * @returns {Condition}
 */
export function conditionIn(text) {
  const [, field, operator, values] = /^(.*?)(<=|>=|!=|=|<|>)(.*)$/.exec(text);
  return { field, operator, values: values.split(",") };
}
