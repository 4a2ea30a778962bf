// Typing a crossword: the grid, the lists and the 3D view, all kept in step with one sheet.

import { Crossword } from "../boards/crossword.js";
import { same } from "../boards/geometry.js";
import { fill, h } from "../dom.js";
import { SurfaceViewer } from "../surface/viewer.js";
import { Clues, clueText } from "./clues.js";
import { Grid } from "./grid.js";
import { Sheet } from "./sheet.js";
import { Typing } from "./typing.js";

const HELP = [
  "Choose a square or a clue, then type or paste. Choose the square again, or press Space, to " +
    "switch between across and down. Arrow keys move, Enter goes to the next clue, and " +
    "Shift+Enter to the one before.",
  "Check marks the words that you have finished. A full grid is checked at once.",
];

/**
 * @param {import("./main.js").Table} table
 * @returns {import("./main.js").Game}
 */
export function crosswordGame({ question: { view }, marker, saved }) {
  const crossword = new Crossword(view);
  const sheet = new Sheet(crossword, saved.read());
  const viewer = crossword.surface.wrapsAcross ? new SurfaceViewer(crossword) : null;
  const typing = new Typing(sheet, crossword.isMirrored, changed);
  const prompt = h("p", { "aria-live": "polite", dir: crossword.isMirrored ? "rtl" : "ltr" });
  const whereabouts = h("p", { class: "visually-hidden", id: "cursor", "aria-live": "polite" });
  let [shownLetters, shownEntry] = [sheet.letters, null];
  let isChecked = false;
  let marked = { answer: {}, marks: {} };

  /** A control's listener, which does something and hands the keyboard back to the grid. */
  const thenType = (change) => (argument) => {
    typing.act(() => change(argument));
    typing.field.focus({ preventScroll: true });
  };
  const grid = new Grid(
    crossword,
    typing.field,
    thenType((cell) => {
      const isAgain = same(cell, sheet.cursor) && document.activeElement === typing.field;
      return isAgain ? sheet.turn() : sheet.point(cell);
    }),
  );
  const clues = new Clues(crossword, view.word_bank, {
    select: thenType((entry) => sheet.select(entry)),
    enter: (word) => {
      typing.act(() => sheet.paste(word));
      offerKeyboard();
    },
  });

  /** A mark holds for as long as its entry is what was sent. */
  function markOf(entry) {
    return marked.answer[entry.name] === sheet.wordOf(entry) ? marked.marks[entry.name] : undefined;
  }

  async function check() {
    const answer = sheet.answer();
    isChecked = true;
    const verdict = await marker.check(answer);
    if (!verdict) return;
    marked = { answer, marks: verdict.marks };
    showMarked();
  }

  function showMarked() {
    const { entry, place, cursor } = sheet;
    const mark = { true: " Marked right.", false: " Marked wrong." }[markOf(entry)] ?? "";
    const letter = `${sheet.letterAt(cursor) || "blank"}${crossword.given(cursor) && ", given"}`;
    whereabouts.textContent = `Letter ${place + 1} of ${entry.cells.length}: ${letter}.${mark}`;
    grid.show(sheet, markOf);
    clues.show(sheet, markOf);
  }

  function show() {
    const { entry, place, cursor } = sheet;
    if (entry !== shownEntry) {
      fill(prompt, h("b", { dir: "ltr" }, entry.name), " ", clueText(entry));
      typing.field.setAttribute("aria-label", prompt.textContent);
      shownEntry = entry;
    }
    showMarked();
    viewer?.show(crossword.figures((cell) => sheet.letterAt(cell), entry, cursor));
    viewer?.face(crossword.focus(entry, place), true);
  }

  function changed() {
    if (sheet.letters.some((letter, index) => letter !== shownLetters[index])) {
      shownLetters = sheet.letters;
      saved.write(sheet.letters);
      marker.clear();
      isChecked = false;
    }
    // An input method's spelling may fill the grid for a moment, but it is no answer.
    if (sheet.isFull && !isChecked && !typing.isComposing) check();
    show();
    grid.reveal();
  }

  const skipper = (step, name) =>
    h("button", {
      class: `quiet ${step > 0 ? "right" : "left"}`,
      "aria-label": name,
      onclick: thenType(() => sheet.skip(step)),
    });
  const board = h(
    "section",
    { class: "game", "aria-label": "The grid" },
    h("div", { class: "prompt" }, skipper(-1, "Previous clue"), prompt, skipper(1, "Next clue")),
    grid.element,
    whereabouts,
    h(
      "div",
      { class: "actions" },
      h("button", { onclick: () => typing.act(() => sheet.undo()) }, "Undo"),
      h("button", { onclick: () => typing.act(() => sheet.restart()) }, "Restart"),
      h("button", { class: "primary", onclick: check }, "Check"),
    ),
    marker.element,
  );
  typing.field.setAttribute("aria-describedby", whereabouts.id);
  show();

  /** On a phone, a keyboard that opened by itself would hide the puzzle. */
  function offerKeyboard() {
    if (!matchMedia("(pointer: coarse)").matches) typing.field.focus({ preventScroll: true });
  }

  function begin() {
    offerKeyboard();
    showMarked();
    grid.reveal();
    if (sheet.isFull) check();
  }

  return {
    board,
    viewer,
    lists: clues.element,
    help: HELP,
    begin,
    answer: () => sheet.answer(),
    adopt: (answer) => typing.act(() => sheet.adopt(answer)),
    selection: () => ({ entry: sheet.entry.name, row: sheet.cursor[0], col: sheet.cursor[1] }),
  };
}
