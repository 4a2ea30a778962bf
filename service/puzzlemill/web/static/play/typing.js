// The one real text field of a crossword. It lies unseen on the cursor's cell, so that phone
// keyboards open and input methods put their windows there.
//
// Letters are read from its value, never from keys, which phones and input methods do not report.

import { DOWN, LEFT, RIGHT, UP } from "../boards/geometry.js";
import { h } from "../dom.js";

// A phone reports no Backspace in an empty field.
const PADDING = " ";

export class Typing {
  #sheet;
  #arrows;
  #changed;

  field = h("input", {
    class: "typing",
    autocomplete: "off",
    autocorrect: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "next",
    oninput: (event) => this.#read(event),
    onkeydown: (event) => this.#press(event),
    onpaste: (event) => this.#paste(event),
    onblur: () => this.#settle(),
    oncompositionstart: () => this.field.classList.add("composing"),
    oncompositionend: (event) => {
      this.field.classList.remove("composing");
      this.#read(event);
    },
  });

  /**
   * @param {import("./sheet.js").Sheet} sheet
   * @param {boolean} isMirrored
   * @param {() => void} changed
   */
  constructor(sheet, isMirrored, changed) {
    const [ArrowLeft, ArrowRight] = isMirrored ? [RIGHT, LEFT] : [LEFT, RIGHT];
    this.#sheet = sheet;
    this.#arrows = { ArrowLeft, ArrowRight, ArrowUp: UP, ArrowDown: DOWN };
    this.#changed = changed;
    this.field.value = PADDING;
  }

  get isComposing() {
    return this.field.classList.contains("composing");
  }

  /** Do something other than type. */
  act(change) {
    this.#settle();
    change();
    this.#changed();
  }

  /** End the text that was being typed. */
  #settle() {
    this.field.value = PADDING;
    this.field.classList.remove("composing");
    this.#sheet.select(this.#sheet.entry, this.#sheet.place);
  }

  #read({ inputType = "", isComposing }) {
    if (!isComposing && inputType.startsWith("delete") && inputType.endsWith("Backward")) {
      return this.act(() => this.#sheet.erase(true));
    }
    const fitted = this.#sheet.type(this.field.value);
    // Writing to the field would break off an input method's work.
    if (!isComposing && fitted !== this.field.value) this.field.value = PADDING + fitted;
    this.#changed();
  }

  #paste(event) {
    event.preventDefault();
    this.act(() => this.#sheet.paste(event.clipboardData.getData("text")));
  }

  #press(event) {
    // Safari ends a composition before it reports the key that did so, but with this code.
    if (event.isComposing || event.keyCode === 229 || event.altKey) return;
    const change = this.#changeFor(event);
    if (!change) return;
    event.preventDefault();
    this.act(change);
  }

  #changeFor({ key, shiftKey, ctrlKey, metaKey }) {
    const sheet = this.#sheet;
    if (ctrlKey || metaKey) return key.toLowerCase() === "z" ? () => sheet.undo() : null;
    if (key in this.#arrows) return () => sheet.arrow(this.#arrows[key]);
    return {
      Enter: () => sheet.skip(shiftKey ? -1 : 1),
      Backspace: () => sheet.erase(true),
      Delete: () => sheet.erase(false),
      Home: () => sheet.select(sheet.entry),
      End: () => sheet.select(sheet.entry, sheet.entry.cells.length - 1),
      // In the middle of an answer such as "ice cream", a space is only a space.
      " ": sheet.isInMidWord ? null : () => sheet.turn(),
    }[key];
  }
}
