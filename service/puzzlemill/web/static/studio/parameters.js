// A control for each of a generator's parameters, chosen by its JSON Schema.

import { h } from "../dom.js";
import {
  choice,
  clearErrors,
  field,
  fileButton,
  menu,
  numberBox,
  numberIn,
  showError,
} from "./fields.js";
import { titled } from "./wording.js";

/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {HTMLElement} element
 * @property {() => unknown} value Undefined where the user left the choice to the server. It
 *   throws an `ApiError` if the field is unfinished.
 * @property {(settled: any) => void} [showChoice] Show what the server would choose.
 */

/** @typedef {import("./draft.js").Draft} Draft */

/** Parameters that are lines of text. Their own descriptions speak of files on the server. */
const DRAWN = new Map([
  ["mask", "The shape to fill, in rows: . for a cell and # for none. It sets the size."],
  ["pattern", "The grid to fill, in rows: # for a block, . for a blank, or a given letter."],
  ["theme", "Words that must all appear: a word a line, with its clue after a comma."],
]);

/**
 * @param {string} name
 * @param {any} schema
 * @param {Draft} draft
 * @returns {Parameter}
 */
export function parameter(name, schema, draft) {
  const naming = { name, label: titled(name), hint: schema.description };
  const forms = (schema.anyOf ?? [schema]).filter(({ type }) => type !== "null");
  const only = forms.length === 1 ? forms[0] : {};
  if (DRAWN.has(name)) return drawn({ ...naming, hint: DRAWN.get(name), wide: true }, draft);
  if (isTick(schema)) return ticked(naming, schema.default, draft);
  if (only.type === "boolean") return listed(naming, [true, false], draft);
  if (only.enum) return listed(naming, only.enum, draft);
  return typed(naming, forms, draft);
}

/**
 * Whether a parameter is shown as a box to tick.
 * @param {any} schema
 * @returns {boolean}
 */
export function isTick(schema) {
  return typeof schema.default === "boolean";
}

/**
 * @param {string[]} surfaces Those that the generator supports.
 * @param {string} usual
 * @param {Draft} draft
 * @returns {Parameter}
 */
export function surfaceParameter(surfaces, usual, draft) {
  const chosen = () => [draft.get("surface"), usual, ...surfaces].find((s) => surfaces.includes(s));
  const options = surfaces.map((value) => ({
    value,
    label: [h("span", { class: "surface-icon", "data-surface": value }), titled(value)],
  }));
  const hint = "On a curved surface, words and routes run off one edge and on at another.";
  const naming = { name: "surface", label: "Surface", look: "tiles", hint };
  return {
    name: "surface",
    element: choice(naming, options, chosen(), (value) => draft.set("surface", value)),
    value: () => (chosen() === usual ? undefined : chosen()),
  };
}

function typed(naming, forms, draft) {
  const isCount = forms.every(({ type, minimum = 0 }) => type === "integer" && minimum >= 0);
  const read = forms.some(({ type }) => type === "integer") ? numberIn : (text) => text.trim();
  const attributes = { placeholder: automatic(), autocomplete: "off", autocapitalize: "none" };
  const box = draft.bind(naming.name, isCount ? numberBox(attributes) : h("input", attributes));
  return {
    name: naming.name,
    element: field(naming, box),
    value: () => (box.value.trim() ? read(box.value) : undefined),
    showChoice(settled) {
      box.placeholder = automatic(box.value.trim() ? null : settled);
    },
  };
}

function listed(naming, values, draft) {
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

function drawn(naming, draft) {
  const { name } = naming;
  const attributes = { class: "rows", rows: 5, wrap: "off", spellcheck: "false" };
  const box = draft.bind(name, h("textarea", attributes));
  const element = field(naming, box, fileButton(`Read the ${name} from a text file`, read));

  async function read(file) {
    const text = await textIn(file);
    if (text === null) {
      const message = `${file.name} cannot be read as text. Choose a UTF-8 text file.`;
      showError(element, { field: name, message }).focus();
      return;
    }
    clearErrors(element);
    box.value = text;
    draft.set(name, box.value);
  }

  // The line break tells the server that this is the content, and no file's name.
  return { name, element, value: () => (box.value.trim() ? `${box.value}\n` : undefined) };
}

/** A UTF-8 or UTF-16 file's text, or null. Text has zero bytes only as halves of UTF-16. */
async function textIn(file) {
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const isLittle = bytes[0] === 0xff || bytes[1] === 0;
    const isBig = bytes[0] === 0xfe || bytes[0] === 0;
    const encoding = isLittle ? "utf-16le" : isBig ? "utf-16be" : "utf-8";
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? null : text;
  } catch {
    return null;
  }
}

function labelOf(value) {
  return typeof value === "boolean" ? (value ? "Yes" : "No") : titled(String(value));
}

function automatic(settled) {
  return (settled ?? "") === "" ? "Auto" : `Auto: ${settled}`;
}
