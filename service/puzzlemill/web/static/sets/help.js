// The buttons that ask the server for a hint or for the answer, where the set allows them.

import { h } from "../dom.js";
import { t, tn } from "../language.js";
import { inPlayersWords } from "../play/failures.js";
import { keeping } from "../play/keeping.js";
import { askingButton } from "./asking.js";

/**
 * @typedef {object} Play
 * @property {import("../play/table.js").Game} game
 * @property {any} question
 * @property {import("../play/saved.js").Saved} saved
 * @property {{hint: (request: object) => Promise<any>, answer: () => Promise<any>}} source
 */

const LABELS = {
  move: () => t("Hint: the next move"),
  letter: () => t("Hint: a letter"),
  word: () => t("Hint: a word"),
};

/**
 * @param {import("./main.js").Visit} visit
 * @param {import("./main.js").Entry} entry
 * @param {Play} play
 * @returns {HTMLElement[]}
 */
export function helpButtons({ contents, tally, signal }, entry, play) {
  const { game, source } = play;
  const remark = h("p", { class: "help-remark", role: "status" });
  let plannedFrom = null;
  let isWaiting = false;

  async function giveHint(type) {
    const answer = answerSoFar(play);
    const hint = await source.hint({ type, answer, ...game.selection?.(), planned_from: plannedFrom });
    // A route that was worked out from an earlier position would undo the moves made since.
    if (signal.aborted || (!hint.entry && game.answer() !== answer && hint.answer)) return "";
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

  const hintButton = (type) =>
    h("button", { onclick: () => ask(() => giveHint(type)) }, LABELS[type]());
  const buttons = entry.hints.filter((type) => Object.hasOwn(LABELS, type)).map(hintButton);
  if (contents.answers) {
    const question = t("A puzzle whose answer you have seen does not count as solved.");
    buttons.push(askingButton(t("Show the answer"), question, () => ask(giveAnswer)));
  }
  return buttons.length > 0 ? [...buttons, remark] : [];
}

/** A crossword's own answer leaves out unfinished words, whose letters are in its saved game. */
function answerSoFar({ game, question: { id, view }, saved }) {
  if (!game.selection) return game.answer();
  const letters = keeping(id, saved).progress.read();
  const lettersIn = (cells) => cells.map(([row, col]) => letters[row * view.cols + col] ?? "");
  const entries = view.clues.map((clue) => [`${clue.number} ${clue.direction}`, lettersIn(clue.cells)]);
  return Object.fromEntries(entries);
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
