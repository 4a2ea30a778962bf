// The one real text field of a crossword. It lies unseen on the cursor's cell, so that phone
// keyboards open and input methods put their windows there.
//
// Letters are read from its value, never from keys, which phones and input methods do not report.

import { DOWN, LEFT, RIGHT, UP } from "../boards/geometry.js";
import { h } from "../dom.js";
import { Composition } from "./composition.js";

// A phone reports no Backspace in an empty field.
const PADDING = " ";
// These have their own use for the keys: for all of them, or for Space and Enter.
const KEY_USERS = "input, textarea, select, dialog";
const PRESSABLE = "button, a, summary";

export class Typing {
  #sheet;
  #arrows;
  #changed;
  #composition;
  #isSettling = false;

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
    onblur: () => this.settle(),
    oncompositionstart: () => {
      this.#composition.begin(this.field.value);
      this.field.classList.add("composing");
    },
    oncompositionend: () => {
      if (this.#isSettling) return;
      this.field.classList.remove("composing");
      this.#enter(this.#composition.end(this.field.value));
    },
  });

  /**
   * @param {import("./sheet.js").Sheet} sheet
   * @param {{isMirrored: boolean, scripts: string[]}} crossword
   * @param {() => void} changed
   */
  constructor(sheet, { isMirrored, scripts }, changed) {
    const [ArrowLeft, ArrowRight] = isMirrored ? [RIGHT, LEFT] : [LEFT, RIGHT];
    this.#sheet = sheet;
    this.#arrows = { ArrowLeft, ArrowRight, ArrowUp: UP, ArrowDown: DOWN };
    this.#changed = changed;
    this.#composition = new Composition(scripts);
    this.field.value = PADDING;
  }

  get isComposing() {
    return this.#composition.isOpen;
  }

  /** Do something other than type. */
  act(change) {
    this.settle();
    change();
    this.#changed();
  }

  /** End the text that was being typed. What an input method has not put in the grid is dropped. */
  settle() {
    if (this.#isSettling) return;
    this.#isSettling = true;
    // Only losing the focus makes every input method forget its text.
    if (this.isComposing && document.activeElement === this.field) {
      this.field.blur();
      this.field.focus({ preventScroll: true });
    }
    this.#composition.end("");
    this.field.value = PADDING;
    this.field.classList.remove("composing");
    this.#isSettling = false;
    this.#sheet.select(this.#sheet.entry, this.#sheet.place);
  }

  /** Play a key that was pressed elsewhere on the page, if nothing there has a use for it. */
  claim(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (event.defaultPrevented || target.closest(KEY_USERS)) return;
    if ([" ", "Enter"].includes(key) && target.closest(PRESSABLE)) return;
    const isText = ([...key].length === 1 || key === "Dead") && !ctrlKey && !metaKey;
    if (altKey || !(isText || this.#changeFor(event))) return;
    // A letter goes to whatever has the focus once its keydown is over.
    this.field.focus({ preventScroll: true });
    this.#press(event);
  }

  #read({ inputType = "", isComposing }) {
    if (this.#isSettling) return;
    if (!isComposing && inputType.startsWith("delete") && inputType.endsWith("Backward")) {
      return this.act(() => this.#sheet.erase(true));
    }
    this.#enter(this.#composition.shown(this.field.value));
  }

  #enter(text) {
    const fitted = PADDING + this.#sheet.type(text).trimStart();
    // Writing to the field would break off an input method's work.
    if (!this.isComposing && fitted !== this.field.value) this.field.value = fitted;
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
