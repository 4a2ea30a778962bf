// The buttons that ask the server for a hint or for the answer, where the set allows them.

import { h } from "../dom.js";
import { t, tn } from "../language.js";
import { askFirst } from "../play/ask-first.js";
import { inPlayersWords } from "../play/failures.js";

/**
 * @typedef {object} Source The server's help with one puzzle.
 * @property {(request: object) => Promise<any>} hint
 * @property {() => Promise<any>} answer
 */

const LABELS = {
  move: () => t("Hint: the next move"),
  letter: () => t("Hint: a letter"),
  word: () => t("Hint: a word"),
};

/**
 * @param {import("./main.js").Visit} visit
 * @param {import("./main.js").Entry} entry
 * @param {import("../play/table.js").Game} game
 * @param {Source} source
 * @returns {{elements: HTMLElement[], dropRemark: () => void}} A remark is on the answer as it
 *   stood, so it is to be dropped when that changes.
 */
export function helpButtons({ contents, tally, signal }, entry, game, source) {
  const standing = () => game.standing?.() ?? { answer: game.answer() };
  const remark = h("p", { class: "help-remark", role: "status" });
  let plannedFrom = null;
  let isWaiting = false;

  async function giveHint(type) {
    const before = standing();
    const hint = await source.hint({ type, ...before, planned_from: plannedFrom });
    // A hint for an earlier position would undo what the pupil has done since.
    if (signal.aborted || JSON.stringify(standing()) !== JSON.stringify(before)) return "";
    if (hint.answer === null) return t("That is right already.");
    plannedFrom = hint.planned_from;
    game.adopt(hint.answer);
    return remarkOn(hint);
  }

  async function giveAnswer() {
    const { answer } = await source.answer();
    if (signal.aborted) return "";
    tally.record(entry.number, "shown");
    game.adopt(answer);
    return t("This is the answer. Undo brings your own work back.");
  }

  /** One request at a time, which ends in a remark. */
  async function ask(give) {
    if (isWaiting) return;
    isWaiting = true;
    remark.textContent = t("Thinking…");
    remark.textContent = await give().catch(inPlayersWords);
    isWaiting = false;
  }

  function askForAnswer({ currentTarget }) {
    const wording = {
      title: t("Show the answer?"),
      text: t("A puzzle whose answer you have seen does not count as solved."),
      decline: t("Not now"),
      agree: t("Show the answer"),
    };
    askFirst(currentTarget.parentElement, wording, () => ask(giveAnswer));
  }

  const hintButton = (type) =>
    h("button", { onclick: () => ask(() => giveHint(type)) }, LABELS[type]());
  const buttons = entry.hints.filter((type) => Object.hasOwn(LABELS, type)).map(hintButton);
  if (contents.answers) buttons.push(h("button", { onclick: askForAnswer }, t("Show the answer")));
  return {
    elements: buttons.length > 0 ? [...buttons, remark] : [],
    dropRemark() {
      if (!isWaiting) remark.textContent = "";
    },
  };
}

function remarkOn({ answer, entry, undone }) {
  if (entry) {
    const [number, direction] = entry.split(" ");
    const values = { number, text: answer[entry].join("") };
    return direction === "across"
      ? t("{text} goes in {number} across.", values)
      : t("{text} goes in {number} down.", values);
  }
  if (undone === 0) return t("One move further.");
  return tn(
    "Back {count} move, and then another way.",
    "Back {count} moves, and then another way.",
    undone,
  );
}
