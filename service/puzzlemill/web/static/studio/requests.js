// Requests whose errors, warnings and advice call each option by its label on the page.

import { brokenOff, send } from "../api.js";

/** @typedef {import("../api.js").Query} Query */

const IN_LABELS = { "Puzzlemill-Option-Names": "labels" };

/**
 * @param {string} path
 * @param {Query} [query]
 * @returns {Promise<any>} The JSON of the answer.
 */
export function get(path, query) {
  return ask(path, query, {});
}

/**
 * @param {string} path
 * @param {unknown} [body] Sent as JSON, unless it is a file or blob, which goes as its bytes.
 * @param {Query} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>} The JSON of the answer.
 */
export function post(path, body, query, signal) {
  const isBytes = body instanceof Blob;
  return ask(path, query, {
    method: "POST",
    headers: { "Content-Type": isBytes ? "application/octet-stream" : "application/json" },
    body: isBytes ? body : JSON.stringify(body),
    signal,
  });
}

/**
 * @param {string} path
 * @returns {Promise<any>} The JSON of the answer.
 */
export function remove(path) {
  return ask(path, {}, { method: "DELETE" });
}

/**
 * @param {string} path
 * @param {Query | undefined} query
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
async function ask(path, query, options) {
  const headers = { ...options.headers, ...IN_LABELS };
  return (await send(path, query, { ...options, headers })).json().catch(brokenOff);
}
