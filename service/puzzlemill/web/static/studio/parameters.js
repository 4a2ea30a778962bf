// A control for each of a generator's parameters, chosen by its JSON Schema.

import { h } from "../dom.js";
import { field, menu, numberBox, numberIn } from "./fields.js";
import { titled } from "./wording.js";

/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {HTMLElement} element
 * @property {() => unknown} value Undefined where the user left the choice to the server. It
 *   throws an `ApiError` if the field is unfinished.
 * @property {(settled: any) => void} [showChoice] Show what the server would choose.
 * @property {() => void} [adapt] Called after each edit of the form.
 * @property {() => Promise<unknown>} [ready] Settles once its file has been read.
 * @property {(values: object) => void} [complete] Fill in other values that this one calls for.
 */

/** @typedef {import("./draft.js").Draft} Draft */

/**
 * @param {string} name
 * @param {any} schema
 * @param {Draft} draft
 * @param {Partial<import("./offers.js").Entry>} [entry]
 * @returns {Parameter}
 */
export function parameter(name, schema, draft, { label, hint, choices = {} } = {}) {
  const naming = { name, label: label ?? titled(name), hint: hint ?? schema.description };
  const forms = (schema.anyOf ?? [schema]).filter(({ type }) => type !== "null");
  const only = forms.length === 1 ? forms[0] : {};
  if (isTick(schema)) return ticked(naming, schema.default, draft);
  if (only.type === "boolean") return listed(naming, [true, false], draft);
  const named = Object.keys(choices).filter((value) => only.enum?.includes(value) ?? true);
  if (named.length > 0) return listed(naming, named, draft, choices);
  if (only.enum) return listed(naming, only.enum, draft);
  return typed(naming, forms, schema.default, draft);
}

/**
 * Whether a parameter is shown as a box to tick.
 * @param {any} schema
 * @returns {boolean}
 */
export function isTick(schema) {
  return typeof schema.default === "boolean";
}

function typed(naming, forms, usual, draft) {
  const isCount = forms.every(({ type, minimum = 0 }) => type === "integer" && minimum >= 0);
  const read = forms.some(({ type }) => type === "integer") ? numberIn : (text) => text.trim();
  const attributes = { placeholder: automatic(), autocomplete: "off", autocapitalize: "none" };
  const box = draft.bind(naming.name, isCount ? numberBox(attributes) : h("input", attributes));
  return {
    name: naming.name,
    element: field(naming, box),
    value: () => (box.value.trim() ? read(box.value) : undefined),
    showChoice(settled) {
      box.placeholder = automatic(box.value.trim() ? null : (settled ?? usual));
    },
  };
}

function listed(naming, values, draft, choices = {}) {
  const labelOf = (value) => choices[value]?.label ?? plainLabelOf(value);
  const options = values.map((value) => ({ value: String(value), label: labelOf(value) }));
  const box = draft.bind(naming.name, menu([{ value: "", label: automatic() }, ...options]));
  return {
    name: naming.name,
    element: field(naming, box),
    value: () => values[box.selectedIndex - 1],
    showChoice(settled) {
      box.options[0].text = automatic(box.value || settled === null ? null : labelOf(settled));
    },
  };
}

function ticked(naming, usual, draft) {
  const box = h("input", {
    type: "checkbox",
    checked: draft.get(naming.name) ?? usual,
    oninput: () => draft.set(naming.name, box.checked),
  });
  return {
    name: naming.name,
    element: field({ ...naming, wide: true }, box),
    value: () => (box.checked === usual ? undefined : box.checked),
  };
}

function plainLabelOf(value) {
  return typeof value === "boolean" ? (value ? "Yes" : "No") : titled(String(value));
}

function automatic(settled) {
  return (settled ?? "") === "" ? "Auto" : `Auto: ${settled}`;
}
