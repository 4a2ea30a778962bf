// Getting about a set: how far the pupil has come, and which puzzle is next.

import { h } from "../dom.js";
import { t } from "../language.js";

/** @typedef {import("./main.js").Visit} Visit */

/**
 * The first puzzle that is not done, looking on from a number and then round from the start.
 * @param {Visit} visit
 * @param {number} [after]
 * @returns {number | undefined}
 */
export function nextUndone({ contents, tally }, after = 0) {
  const undone = contents.puzzles.map(({ number }) => number).filter((n) => !tally.outcomeOf(n));
  return undone.find((number) => number > after) ?? undone[0];
}

/**
 * @param {Visit} visit
 * @returns {{solved: number, all: number, text: string}}
 */
export function scoreOf({ contents: { puzzles }, tally }) {
  const solved = puzzles.filter(({ number }) => tally.outcomeOf(number) === "solved").length;
  const all = puzzles.length;
  return { solved, all, text: t("{solved} of {all} solved", { solved, all }) };
}

/**
 * What stands above a puzzle: the way back to the list, the score, and a way past the puzzle.
 * @param {Visit} visit
 * @param {number} number
 * @returns {HTMLElement}
 */
export function puzzleBar(visit, number) {
  const score = h("span", { class: "muted" });
  const skip = h("a", { class: "onward" }, t("Skip"));
  visit.tally.watch(() => {
    const next = nextUndone(visit, number);
    score.textContent = scoreOf(visit).text;
    skip.hidden = Boolean(visit.tally.outcomeOf(number)) || next === number;
    skip.href = `#${next}`;
  }, visit.signal);
  const back = h("a", { class: "back", href: "#" }, t("All puzzles"));
  return h("nav", { class: "set-bar" }, back, score, skip);
}

/**
 * A link that appears once the puzzle is done: to the next, or to the finish.
 * @param {Visit} visit
 * @param {number} number
 * @returns {HTMLElement}
 */
export function onwardLink(visit, number) {
  const link = h("a", { class: "button primary onward" });
  visit.tally.watch(() => {
    const next = nextUndone(visit, number);
    link.hidden = !visit.tally.outcomeOf(number);
    link.href = `#${next ?? ""}`;
    link.textContent = next ? t("Next puzzle") : t("Finish");
  }, visit.signal);
  return link;
}
