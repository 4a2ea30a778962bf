// Telling a player why a request failed.

import { language, t } from "../language.js";

/**
 * The server's own account is in English, so for other languages its status is told instead. Only
 * the refusal of an answer is passed on as it came, since nothing else says what is wrong with it.
 * @param {Error & {status?: number}} error
 * @returns {string}
 */
export function inPlayersWords({ message, status }) {
  if (language() === "en" || !status || status === 422) return message;
  if (status === 404) return t("The server does not have this puzzle.");
  if (status === 413) return t("The answer is too long.");
  if (status >= 500) return t("The server cannot answer just now.");
  return t("The server answered {status}.", { status });
}
