// The words that crosswords lack: which, why, and what to change.

import { h } from "../dom.js";
import { counted, number } from "./wording.js";

/**
 * @typedef {object} LeftOut
 * @property {string} reason
 * @property {string} advice
 * @property {Record<string, number>} words For each word, how many puzzles lack it.
 */

/**
 * One notice for each reason.
 * @param {LeftOut[]} account
 * @param {number} [puzzles] How many puzzles it is the account of.
 * @returns {HTMLElement[]}
 */
export function leftOutWords(account, puzzles = 1) {
  return account.map(({ reason, advice, words }) => {
    const counts = Object.entries(words);
    const isAlways = counts.every(([, count]) => count === puzzles);
    const listed = counts.map(([word, count], place) => [
      place > 0 && ", ",
      h("bdi", {}, word),
      !isAlways && `\u00a0(${number(count)})`,
    ]);
    const share = `${isAlways ? "all" : "some of the"} ${counted(puzzles, "puzzle")}`;
    const lead = puzzles === 1 ? "Left out: " : `Left out of ${share}: `;
    return h(
      "div",
      { class: "notice warning left-out" },
      h("p", {}, h("strong", {}, lead), listed),
      h("p", {}, `Why: ${reason}. ${advice}`),
    );
  });
}

/**
 * A job warns of a word that can never be placed, which the account of left-out words repeats.
 * @param {LeftOut[]} account
 * @param {string[]} warnings
 * @returns {string[]} The warnings that say something else.
 */
export function besides(account, warnings) {
  const repeats = (warning, { reason, words }) =>
    warning.includes(reason) && Object.keys(words).some((word) => warning.includes(word));
  return warnings.filter((warning) => !account.some((each) => repeats(warning, each)));
}
