// What the user has put in the form. It outlives the view, and a reload.

import { recall, remember } from "./tab.js";

export class Draft {
  #key;
  #values;
  #changed;

  /**
   * @param {string} name Each kind has a draft of its own.
   * @param {() => void} changed
   */
  constructor(name, changed) {
    this.#key = `draft ${name}`;
    this.#values = recall(this.#key) ?? {};
    this.#changed = changed;
  }

  /**
   * @param {string} name
   * @returns {any} Undefined until the user has touched the field.
   */
  get(name) {
    return this.#values[name];
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    this.#values[name] = value;
    remember(this.#key, this.#values);
    this.#changed();
  }

  /** Tell of a change in what the values come to, such as a list that has been refused. */
  touch() {
    this.#changed();
  }

  /**
   * @param {Record<string, unknown>} values
   * @returns {Record<string, unknown>} Those that they replace.
   */
  replace(values) {
    const former = this.#values;
    this.#values = values;
    remember(this.#key, values);
    return former;
  }

  /**
   * Fill a text box or a menu from the draft, and keep what is entered there.
   * @template {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} T
   * @param {string} name
   * @param {T} control
   * @returns {T}
   */
  bind(name, control) {
    const kept = this.get(name);
    const isOffered = !control.options || [...control.options].some(({ value }) => value === kept);
    if (kept !== undefined && isOffered) control.value = kept;
    control.addEventListener("input", () => this.set(name, control.value));
    return control;
  }
}
