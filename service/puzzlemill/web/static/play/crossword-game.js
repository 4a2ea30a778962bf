// Typing a crossword: the grid, the lists and the 3D view, all kept in step with one sheet.

import { Crossword } from "../boards/crossword.js";
import { same } from "../boards/geometry.js";
import { fill, h } from "../dom.js";
import { sentences, t, translatable } from "../language.js";
import { SurfaceViewer } from "../surface/viewer.js";
import { askFirst } from "./ask-first.js";
import { Clues, clueText, entryName } from "./clues.js";
import { GridZoom } from "./grid-zoom.js";
import { Grid } from "./grid.js";
import { keepInSight } from "./in-sight.js";
import { Sheet } from "./sheet.js";
import { Typing } from "./typing.js";

const HELP = [
  translatable(
    "Choose a square or a clue, then type or paste. Choose the square again, or press Space, to " +
      "switch between across and down. Arrow keys move, Enter goes to the next clue, and " +
      "Shift+Enter to the one before.",
  ),
  translatable(
    "Check marks the words that you have finished, and typing no longer changes those that are " +
      "right. A full grid is checked at once. To zoom, pinch the grid or use the − and + buttons.",
  ),
];

/**
 * @param {import("./table.js").Table} table
 * @returns {import("./table.js").Game}
 */
export function crosswordGame({ question: { view }, marker, saved, signal }) {
  const crossword = new Crossword(view);
  const sheet = new Sheet(crossword, saved.read(), saved.readNotes());
  const viewer = crossword.surface.wrapsAcross ? new SurfaceViewer(crossword) : null;
  const typing = new Typing(sheet, crossword, changed);
  const prompt = h("p", { "aria-live": "polite", dir: crossword.isMirrored ? "rtl" : "ltr" });
  const whereabouts = h("p", { class: "visually-hidden", id: "cursor", "aria-live": "polite" });
  let [shownLetters, shownEntry] = [sheet.letters, null];
  let isChecked = false;
  /** The square that was tapped, if nothing has been done since. */
  let tapped = null;

  /** A control's listener, which does something and hands the keyboard back to the grid. */
  const thenType = (change) => (argument) => {
    typing.act(() => change(argument));
    typing.field.focus({ preventScroll: true });
  };
  const grid = new Grid(crossword, typing.field, (cell) => {
    // The first tap on a numbered square chooses its word, even if the cursor is there already.
    const isAgain =
      same(cell, crossword.numberAt(cell) ? tapped : sheet.cursor) &&
      document.activeElement === typing.field;
    thenType(() => (isAgain ? sheet.turn() : sheet.choose(cell)))();
    tapped = cell;
  });
  const clues = new Clues(crossword, view.word_bank, {
    select: thenType((entry) => sheet.select(entry)),
    enter: (word) => {
      typing.act(() => sheet.paste(word));
      offerKeyboard();
    },
  });

  async function check() {
    const answer = sheet.answer();
    isChecked = true;
    const verdict = await marker.check(answer);
    if (!verdict) return;
    sheet.mark(answer, verdict.marks);
    saved.write(sheet.letters, sheet.notes);
    showMarked();
  }

  function showMarked() {
    const { entry, place, cursor } = sheet;
    const values = { place: place + 1, length: entry.cells.length, letter: sheet.letterAt(cursor) };
    whereabouts.textContent = sentences(
      values.letter
        ? t("Letter {place} of {length}: {letter}.", values)
        : t("Letter {place} of {length}: blank.", values),
      crossword.given(cursor) && t("It is given."),
      { true: t("Marked right."), false: t("Marked wrong.") }[sheet.markOf(entry)],
    );
    grid.show(sheet);
    clues.show(sheet);
  }

  function show() {
    const { entry, place, cursor } = sheet;
    if (entry !== shownEntry) {
      fill(prompt, h("b", { dir: "ltr" }, entryName(entry)), " ", clueText(entry));
      typing.field.setAttribute("aria-label", prompt.textContent);
      shownEntry = entry;
    }
    showMarked();
    viewer?.show(crossword.figures((cell) => sheet.letterAt(cell), entry, cursor));
    viewer?.face(crossword.focus(entry, place), true);
  }

  /** @returns {boolean} Whether the letters differ from those shown, which ends their verdict. */
  function noticeLetters() {
    if (sheet.letters.every((letter, index) => letter === shownLetters[index])) return false;
    shownLetters = sheet.letters;
    marker.clear();
    isChecked = false;
    return true;
  }

  function changed() {
    tapped = null;
    if (noticeLetters()) saved.write(sheet.letters, sheet.notes);
    // An input method's text may fill the grid for a moment, but it is no answer yet.
    if (sheet.isFull && !isChecked && !typing.isComposing) check();
    show();
    grid.reveal();
  }

  /** Show another tab's work. That tab has the grid checked, so this one need not. */
  function catchUp(letters) {
    typing.settle();
    sheet.load(letters, saved.readNotes());
    noticeLetters();
    show();
  }

  function askToRestart() {
    if (!sheet.letters.some(Boolean)) return;
    const wording = {
      title: t("Start again?"),
      text: t("This removes all your letters. Undo brings them back."),
      decline: t("Keep playing"),
      agree: t("Empty the grid"),
    };
    askFirst(board, wording, () => {
      typing.act(() => sheet.restart());
      offerKeyboard();
    });
  }

  const skipper = (step, name) =>
    h("button", {
      class: `quiet ${step > 0 ? "right" : "left"}`,
      "aria-label": name,
      onclick: thenType(() => sheet.skip(step)),
    });
  const button = (text, onclick, attributes) => h("button", { onclick, ...attributes }, text);
  // A button that is clicked leaves the focus in the grid, and so a phone's keyboard open.
  const keepFocus = (event) => event.preventDefault();
  const bar = h(
    "div",
    { class: "prompt", onmousedown: (event) => event.target.closest("button") && keepFocus(event) },
    skipper(-1, t("Previous clue")),
    prompt,
    skipper(1, t("Next clue")),
  );
  const board = h(
    "section",
    { class: "game crossword", "aria-label": t("The grid") },
    bar,
    grid.element,
    whereabouts,
    h(
      "div",
      { class: "actions", onmousedown: keepFocus },
      new GridZoom(grid, crossword.surface).buttons,
      button(t("Undo"), () => typing.act(() => sheet.undo())),
      button(t("Restart"), askToRestart),
      button(t("Check"), check, { class: "primary" }),
    ),
    marker.element,
  );
  typing.field.setAttribute("aria-describedby", whereabouts.id);
  saved.onChange(catchUp, signal);
  document.addEventListener("keydown", (event) => board.isConnected && typing.claim(event), {
    signal,
  });
  keepInSight(bar, grid, signal);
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
    help: HELP.map((text) => t(text)),
    focus: offerKeyboard,
    begin,
    answer: () => sheet.answer(),
    adopt: (answer) => typing.act(() => sheet.adopt(answer)),
    standing: () => sheet.standing(),
  };
}
