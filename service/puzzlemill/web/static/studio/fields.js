// Labelled controls, each with a place beside it for its error.

import { h } from "../dom.js";
import { complaint } from "./wording.js";

/**
 * @typedef {object} Naming
 * @property {string} [name] As the server names the field in an error.
 * @property {string} label
 * @property {import("../dom.js").Child} [hint]
 * @property {boolean} [wide] Whether it takes a whole row.
 */

/** @typedef {{value: string, label: import("../dom.js").Child}} Option */

const CONTROLS = ":is(input, select, textarea):not([hidden])";

let fields = 0;

/**
 * @param {Naming} naming
 * @param {HTMLElement} control
 * @param {...import("../dom.js").Child} extras Shown under the control.
 * @returns {HTMLElement}
 */
export function field({ name, label, hint, wide }, control, ...extras) {
  control.id ||= `field-${++fields}`;
  control.setAttribute("aria-describedby", `${control.id}-error ${control.id}-hint`);
  const isBox = control.type === "checkbox";
  return h(
    "div",
    { class: wide ? "field wide" : "field", "data-field": name },
    h("label", { for: control.id, class: isBox && "tick" }, isBox && control, label),
    !isBox && control,
    h("p", { class: "error", id: `${control.id}-error` }),
    h("p", { class: "hint", id: `${control.id}-hint` }, hint),
    extras,
  );
}

/**
 * One of a few, as radio buttons. The chosen one has the id `ID-chosen`.
 * @param {Naming & {look?: "pills" | "tiles", id?: string, isLabelHidden?: boolean}} naming
 * @param {Option[]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 * @returns {HTMLElement}
 */
export function choice(naming, options, chosen, choose) {
  const { name, label, hint, look = "pills", id = `field-${++fields}`, isLabelHidden } = naming;
  const radioFor = ({ value }) =>
    h("input", {
      type: "radio",
      name: id,
      id: value === chosen && `${id}-chosen`,
      checked: value === chosen,
      oninput: () => choose(value),
    });
  const labels = options.map((option) => h("label", {}, radioFor(option), option.label));
  return h(
    "fieldset",
    { class: "field wide", "data-field": name, "aria-describedby": `${id}-error ${id}-hint` },
    h("legend", { class: isLabelHidden && "visually-hidden" }, label),
    h("div", { class: `choices ${look}` }, labels),
    h("p", { class: "error", id: `${id}-error` }),
    h("p", { class: "hint", id: `${id}-hint` }, hint),
  );
}

/**
 * @param {Option[]} options
 * @param {string} [chosen]
 * @param {Record<string, unknown>} [attributes]
 * @returns {HTMLSelectElement}
 */
export function menu(options, chosen, attributes) {
  const optionFor = ({ value, label }) => h("option", { value, selected: value === chosen }, label);
  return h("select", attributes, options.map(optionFor));
}

/**
 * A box for a whole number. It is a text box, since `type="number"` hides what it cannot read.
 * @param {Record<string, unknown>} [attributes]
 * @returns {HTMLInputElement}
 */
export function numberBox(attributes) {
  return h("input", { inputmode: "numeric", autocomplete: "off", ...attributes });
}

/**
 * A whole number as people type one, such as "1,000". Anything else stays text, for the server to
 * read or refuse.
 * @param {string} typed
 * @returns {number | string}
 */
export function numberIn(typed) {
  const text = typed.normalize("NFKC").trim();
  const isWhole = /^-?(\d{1,15}|\d{1,3}([, ]\d{3}){1,4})$/.test(text);
  return isWhole ? Number(text.replace(/[, ]/g, "")) : text;
}

/**
 * A button that opens the file chooser. The same file may be chosen again after it was edited.
 * @param {string} label
 * @param {(file: File) => void} take
 * @returns {HTMLElement}
 */
export function fileButton(label, take) {
  const input = h("input", { type: "file", class: "visually-hidden" });
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = "";
    if (file) take(file);
  });
  return h("label", { class: "button" }, input, label);
}

/**
 * Put an error beside its field, and unfold that.
 * @param {Element} form
 * @param {{field: string | null, message: string}} error
 * @returns {HTMLElement | null} The field's control, or null if the form shows no such field.
 */
export function showError(form, error) {
  if (!error.field) return null;
  const home = [form, ...form.querySelectorAll("[data-field]")].find(
    (each) => each.dataset.field === error.field && !each.closest("[hidden]"),
  );
  if (!home) return null;
  const label = home.querySelector(":scope > label[for]")?.textContent;
  home.querySelector(":scope > .error").textContent = complaint(error, label);
  home.closest("details")?.setAttribute("open", "");
  const control = home.querySelector("input:checked") ?? home.querySelector(CONTROLS);
  if (control) control.ariaInvalid = "true";
  return control;
}

/**
 * Take away the errors in a form, a part of one or a single field.
 * @param {Element | null} part
 */
export function clearErrors(part) {
  for (const error of part?.querySelectorAll(".error") ?? []) error.textContent = "";
  for (const control of part?.querySelectorAll("[aria-invalid]") ?? []) control.ariaInvalid = null;
}
