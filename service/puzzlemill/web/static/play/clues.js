// A crossword's lists: the clues across and down, and the bank of words that have none.

import { h } from "../dom.js";
import { t, tp, translatable } from "../language.js";
import { isAlike } from "./sheet.js";

/** @typedef {import("../boards/crossword.js").Entry} Entry */

const HEADINGS = { across: translatable("Across"), down: translatable("Down") };

/**
 * An entry's name in the player's language.
 * @type {(entry: Entry) => string}
 */
export const entryName = ({ number, direction }) =>
  direction === "across" ? t("{number} across", { number }) : t("{number} down", { number });

/**
 * A clue with its length, and the gates by which its word crosses a seam.
 * @param {Entry} entry
 * @returns {HTMLElement}
 */
export function clueText({ clue, enumeration, gates }) {
  const names = [...new Set(gates.map(({ name }) => name))];
  return h(
    "span",
    { class: "clue" },
    h("bdi", null, clue),
    " ",
    h("bdi", { class: "muted", dir: "ltr" }, `(${enumeration})`),
    names.map((name) => [" ", h("bdi", { class: "via" }, t("seam {name}", { name }))]),
  );
}

export class Clues {
  #entries;
  #rows;
  #words;
  #current = null;

  /**
   * @param {import("../boards/crossword.js").Crossword} crossword
   * @param {string[][]} bank
   * @param {{select: (entry: Entry) => void, enter: (word: string) => void}} acts
   */
  constructor({ entries, isMirrored }, bank, { select, enter }) {
    const dir = isMirrored ? "rtl" : "ltr";
    this.#entries = entries;
    this.#rows = entries.map((entry) => {
      const mark = h("span", { class: "mark" });
      // Enter in the grid goes through the clues, so Tab need not stop at each.
      const button = h(
        "button",
        { tabindex: -1, onclick: () => select(entry) },
        h("b", null, entry.number),
        " ",
        clueText(entry),
        mark,
      );
      return { entry, button, mark };
    });
    this.#words = bank.map((letters) => {
      const word = letters.join("");
      const button = h("button", { onclick: () => enter(word) }, word);
      return { word, size: letters.length, button };
    });
    const list = (heading, items, name) =>
      items.length > 0 &&
      h(
        "section",
        { class: name, dir },
        h("h2", null, heading),
        h("ul", null, items.map(({ button }) => h("li", null, button))),
      );
    const lists = Object.entries(HEADINGS).map(([direction, heading]) =>
      list(t(heading), this.#rows.filter(({ entry }) => entry.direction === direction)),
    );
    this.element = h(
      "div",
      { class: "lists" },
      list(t("Words to fit in"), this.#words, "bank"),
      h("div", { class: "clues" }, lists),
    );
  }

  /** @param {import("./sheet.js").Sheet} sheet */
  show(sheet) {
    const words = { right: tp("mark", "right"), wrong: tp("mark", "wrong") };
    for (const { entry, button, mark } of this.#rows) {
      const verdict = { true: "right", false: "wrong" }[sheet.markOf(entry)] ?? "";
      button.setAttribute("aria-current", entry === sheet.entry);
      button.classList.toggle("filled", Boolean(sheet.wordOf(entry)));
      mark.className = `mark ${verdict}`;
      mark.textContent = words[verdict] ?? "";
      if (entry === sheet.entry && entry !== this.#current) scrollListTo(button);
    }
    if (this.element.isConnected) this.#current = sheet.entry;
    const unclued = this.#entries.filter(({ clue }) => !clue);
    const written = unclued.map((entry) => sheet.wordOf(entry)).filter(Boolean);
    for (const { word, size, button } of this.#words) {
      button.classList.toggle("used", written.some((each) => isAlike(each, word)));
      button.disabled = size !== sheet.entry.cells.length;
    }
  }
}

/** Unlike scrollIntoView, this leaves the page where it is. */
function scrollListTo(button) {
  const list = button.closest("ul");
  const lowest = button.offsetTop + button.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), button.offsetTop);
}
