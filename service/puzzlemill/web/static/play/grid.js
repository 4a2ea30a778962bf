// A crossword's grid on the page, with a letter on each side of every crossing of a seam.

import { DIRECTION_NAMES, beside, same } from "../boards/geometry.js";
import { h } from "../dom.js";

const CLEARANCE = 16;

export class Grid {
  #crossword;
  #squares;
  #gates;
  #field;

  /**
   * @param {import("../boards/crossword.js").Crossword} crossword
   * @param {HTMLElement} field The text field, to be kept on the cursor.
   * @param {(cell: import("../boards/geometry.js").Cell) => void} choose
   */
  constructor(crossword, field, choose) {
    const { rows, cols, wrapsAcross, wrapsDown } = crossword.surface;
    this.#crossword = crossword;
    this.#field = field;
    this.#squares = crossword.cells.map((cell) => {
      const letter = h("span", { class: "letter" });
      const square = h(
        "div",
        { class: "square", "data-cell": cell.join(), onclick: () => choose(cell) },
        h("span", { class: "number" }, crossword.numberAt(cell)),
        letter,
      );
      square.classList.toggle("given", Boolean(crossword.given(cell)));
      return { cell, letter, square: placed(square, cell) };
    });
    this.#gates = crossword.gates.map((gate) => {
      const mark = h("span", { class: `gate ${DIRECTION_NAMES[gate.direction]}` }, gate.name);
      return { gate, mark: placed(mark, beside(gate.cell, gate.direction)) };
    });
    // A screen reader is given the clues and the field, and spared hundreds of squares.
    const picture = h(
      "div",
      { class: "squares", "aria-hidden": true, onmousedown: (event) => event.preventDefault() },
      this.#squares.map(({ square }) => square),
      this.#gates.map(({ mark }) => mark),
    );
    const grid = h(
      "div",
      {
        class: "grid",
        dir: crossword.isMirrored ? "rtl" : "ltr",
        "data-solid": crossword.isSolid,
        "data-wraps-across": wrapsAcross,
        "data-wraps-down": wrapsDown,
      },
      picture,
      field,
    );
    grid.style.setProperty("--rows", rows);
    grid.style.setProperty("--cols", cols);
    this.element = h("div", { class: "field scroller" }, grid);
  }

  /** @param {import("./sheet.js").Sheet} sheet */
  show(sheet) {
    for (const { cell, square, letter } of this.#squares) {
      const entries = this.#crossword.entriesAt(cell);
      const marks = entries.map((entry) => sheet.markOf(entry));
      const text = sheet.letterAt(cell);
      if (letter.textContent !== text) letter.textContent = text;
      square.classList.toggle("word", entries.includes(sheet.entry));
      square.classList.toggle("cursor", same(cell, sheet.cursor));
      square.classList.toggle("right", marks.includes(true));
      square.classList.toggle("wrong", marks.includes(false) && !marks.includes(true));
    }
    for (const { gate, mark } of this.#gates) {
      mark.classList.toggle("lit", sheet.entry.gates.includes(gate));
    }
    placed(this.#field, sheet.cursor);
  }

  /** Scroll, if need be, until the cursor can be seen, and is not under the clue. */
  reveal() {
    const cursor = this.element.querySelector(".cursor");
    cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    const square = cursor.getBoundingClientRect();
    const clue = this.element.previousElementSibling.getBoundingClientRect();
    const isBelowClue = clue.left < square.right && square.left < clue.right;
    if (isBelowClue && square.top < clue.bottom) scrollBy(0, square.top - clue.bottom - CLEARANCE);
  }
}

function placed(element, [row, col]) {
  element.style.setProperty("--row", row);
  element.style.setProperty("--col", col);
  return element;
}
