// Talking to the server. Addresses start from this file's own, so the site may sit under a path.

import { t } from "./language.js";
import { Patience, SILENCE_SECONDS } from "./patience.js";

const ROOT = new URL("../api/v1/", import.meta.url);
/** Any other POST may be an upload or long work, and so may a GET of a file. */
const QUICK_POSTS = /\/(check|hints?|cancel|matches|puzzles\/[^/]+\/(un)?retire)$/;
const FILES = /\/(export|dump)$/;

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/** A refusal or a failure. `status` is 0 when no answer came. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status
   * @param {string | null} [field] The input that was at fault.
   */
  constructor(message, status, field = null) {
    super(message);
    this.name = "ApiError";
    this.status = status;
    this.field = field;
  }

  /** Whether the same request may well succeed later. */
  get isPassing() {
    return [0, 502, 503, 504].includes(this.status);
  }
}

/**
 * @typedef {object} Keyring
 * @property {() => string | null} token
 * @property {(refused: string | null) => Promise<void>} renew Settles once there is another token.
 */

/** @type {Keyring | null} */
let keyring = null;

/**
 * Send a token with every request, and try again with a new one after a 401.
 * @param {Keyring} given
 */
export function authorizeWith(given) {
  keyring = given;
}

let usualHeaders = {};

/**
 * Send these headers with every request.
 * @param {Record<string, string>} headers
 */
export function alwaysSend(headers) {
  usualHeaders = headers;
}

/**
 * The whole address of a route. Empty values are left out of the query.
 * @param {string} path Such as `/jobs`.
 * @param {Query} [query]
 * @returns {string}
 */
export function urlOf(path, query = {}) {
  const url = new URL(path.replace(/^\//, ""), ROOT);
  for (const [name, value] of Object.entries(query)) {
    if ((value ?? "") !== "") url.searchParams.set(name, String(value));
  }
  return url.href;
}

/**
 * @param {string} path
 * @param {Query} [query]
 * @returns {Promise<any>} The JSON of the answer.
 */
export async function get(path, query) {
  return (await send(path, query)).json().catch(brokenOff);
}

/**
 * @param {string} path
 * @param {unknown} [body] Sent as JSON, unless it is a file or blob, which goes as its bytes.
 * @param {Query} [query]
 * @param {AbortSignal} [signal] Hanging up also stops the server's work.
 * @returns {Promise<any>} The JSON of the answer.
 */
export async function post(path, body, query, signal) {
  const isBytes = body instanceof Blob;
  const response = await send(path, query, {
    method: "POST",
    headers: { "Content-Type": isBytes ? "application/octet-stream" : "application/json" },
    body: isBytes ? body : JSON.stringify(body),
    signal,
  });
  return response.json().catch(brokenOff);
}

/**
 * For a failure to read an answer's body.
 * @returns {never}
 */
export function brokenOff() {
  throw new ApiError(t("The server's answer broke off."), 0);
}

/**
 * A successful answer as it came, for files and headers. Any other is thrown as an `ApiError`.
 * @param {string} path
 * @param {Query} [query]
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function send(path, query, options = {}) {
  for (;;) {
    const token = keyring?.token() ?? null;
    const headers = { ...usualHeaders, ...options.headers };
    if (token) headers.Authorization = `Bearer ${token}`;
    const response = await answerTo(path, query, { ...options, headers });
    if (response.ok) return response;
    if (response.status !== 401 || !keyring) throw await refusalIn(response);
    await keyring.renew(token);
  }
}

/** Long work is awaited for as long as the server shows that it is there. */
async function answerTo(path, query, options) {
  const patience = new Patience(options.signal);
  const isReading = (options.method ?? "GET") === "GET";
  const isQuick = isReading ? !FILES.test(path) : QUICK_POSTS.test(path);
  const seconds = SILENCE_SECONDS + Number(query?.wait ?? 0);
  const asked = fetch(urlOf(path, query), { ...options, signal: patience.signal });
  try {
    return patience.watching(await patience.for(asked, seconds, isQuick ? undefined : isServerUp));
  } catch (error) {
    if (options.signal?.aborted) throw error;
    if (patience.isSpent) throw new ApiError(t("The server took too long to answer."), 0);
    throw new ApiError(t("The server cannot be reached."), 0);
  }
}

/** Any answer will do: the server itself ends work that its database holds up. */
function isServerUp() {
  const patience = new Patience();
  const asked = fetch(new URL("../../healthz", ROOT), { signal: patience.signal });
  return patience.for(asked).then(() => true, () => false);
}

/** A proxy's error page is not JSON, so the status may be all that there is to tell. */
async function refusalIn(response) {
  const { detail, field } = (await response.json().catch(() => null)) ?? {};
  const { status } = response;
  const message = typeof detail === "string" ? detail : t("The server answered {status}.", { status });
  return new ApiError(message, status, field);
}
