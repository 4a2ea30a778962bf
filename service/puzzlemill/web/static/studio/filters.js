// The controls that filter and order a bank. Each change is a visit to another address.

import { fill, h } from "../dom.js";
import { choice, clearErrors, field, menu, numberIn, showError } from "./fields.js";
import { addressIn, askAbout, conditionIn } from "./listing.js";
import { oneAtATime } from "./parts.js";
import { go } from "./router.js";
import { BANDS, complaint, number, titled } from "./wording.js";

/** @typedef {import("./listing.js").Listing} Listing */

/**
 * A field or a measure, as the server lists it.
 * @typedef {{name: string, kinds: string[], has_order: boolean, choices: string[] | null}} Field
 */

const OPERATORS = {
  "=": "is",
  "!=": "is not",
  ">=": "is at least",
  "<=": "is at most",
  ">": "is over",
  "<": "is under",
};
const LABELS = new Map([
  ["position", "Number"],
  ["id", "ID"],
  ["true", "Yes"],
  ["false", "No"],
]);
const NAMED_AT_MOST = 6;

/**
 * What the page calls a field, or one of a field's values.
 * @param {string} name
 * @returns {string}
 */
export function labelOf(name) {
  return LABELS.get(name) ?? titled(name);
}

/**
 * One press for the commonest filters, and a form for any other.
 * @param {Listing} listing
 * @param {Field[]} fields
 * @param {string[]} kinds Those that the bank holds.
 * @returns {HTMLElement}
 */
export function filterControls(listing, fields, kinds) {
  const named = (values) => values.map((value) => ({ value, label: titled(value) }));
  const states = [
    { value: "false", label: "In use" },
    { value: "true", label: "Retired" },
  ];
  const quick = [
    { name: "kind", label: "Kind", options: named(kinds) },
    { name: "difficulty", label: "Difficulty", options: named(BANDS) },
    { name: "retired", label: "State", options: states },
  ].map((each) => quickFilter(listing, each));
  const others = listing.where.filter((text) => !quick.some(({ shown }) => shown === text));
  return h(
    "div",
    { class: "stack" },
    quick.map(({ element }) => element),
    others.length > 0 && chips(listing, others),
    h("details", {}, h("summary", { id: "more" }, "More filters"), conditionForm(listing, fields)),
  );
}

/**
 * @param {Listing} listing
 * @param {Field[]} fields
 * @returns {HTMLElement}
 */
export function orderControls(listing, fields) {
  const order = listing.order ?? "position";
  const [name, sign] = [order.replace(/^-/, ""), order.startsWith("-") ? "-" : ""];
  const names = new Set([...fields.map((each) => each.name), name]);
  const directions = [
    { value: "", label: "Rising" },
    { value: "-", label: "Falling" },
  ];

  function onchange({ target }) {
    const chosen = direction.value + by.value;
    const reordered = { ...listing, order: chosen === "position" ? null : chosen };
    go(addressIn("browse", reordered), target.id);
  }

  const by = menu([...names].map(optionFor), name, { id: "order", onchange });
  const direction = menu(directions, sign, { id: "direction", onchange });
  return h(
    "div",
    { class: "row ordering" },
    field({ name: "order", label: "Order by" }, by),
    field({ name: "direction", label: "Direction" }, direction),
  );
}

function optionFor(value) {
  return { value, label: labelOf(value) };
}

/** A row of pills for one field. `shown` is the condition that its chosen pill stands for. */
function quickFilter(listing, { name, label, options }) {
  const own = listing.where.filter((text) => conditionIn(text).field === name);
  const chosen = options.find(({ value }) => own.includes(`${name}=${value}`))?.value;

  function choose(value) {
    const others = listing.where.filter((text) => !own.includes(text));
    const where = value ? [...others, `${name}=${value}`] : others;
    go(addressIn("browse", { ...listing, where }), `${name}-chosen`);
  }

  const all = [{ value: "", label: "All" }, ...options];
  const element = choice({ name, id: name, label }, all, chosen ?? (own.length ? null : ""), choose);
  return { element, shown: chosen && `${name}=${chosen}` };
}

function chips(listing, conditions) {
  function chip(text) {
    const where = listing.where.filter((each) => each !== text);
    const onclick = () => go(addressIn("browse", { ...listing, where }), "more");
    const said = inWords(conditionIn(text));
    const cross = h("span", { "aria-hidden": true }, "×");
    return h("li", {}, h("button", { "aria-label": `Remove: ${said}`, onclick }, said, cross));
  }
  return h("ul", { class: "chips row", "aria-label": "Filters" }, conditions.map(chip));
}

/** Such as "Surface is Torus or Klein bottle". */
function inWords({ field: name, operator, values }) {
  const spelt = (value) => (name === "id" || /^-?\d+$/.test(value) ? value : labelOf(value));
  const said = values.slice(0, NAMED_AT_MOST).map(spelt);
  if (values.length > NAMED_AT_MOST) said.push(`${number(values.length - NAMED_AT_MOST)} others`);
  const either = new Intl.ListFormat("en", { type: "disjunction" }).format(said);
  return `${labelOf(name)} ${OPERATORS[operator]} ${either}`;
}

function conditionForm(listing, fields) {
  const which = menu(
    fields.map(({ name }) => optionFor(name)),
    "score",
    { onchange: suitField },
  );
  const [test, value] = [h("div"), h("div", { class: "value" })];
  const add = h("button", {}, "Add the filter");
  let [operator, typed] = [];

  function suitField() {
    const { name, has_order: hasOrder, choices } = fields.find((it) => it.name === which.value);
    const signs = Object.entries(OPERATORS).filter(([sign]) => hasOrder || !/[<>]/.test(sign));
    operator = menu(signs.map(([sign, label]) => ({ value: sign, label })));
    typed = choices ? ticksFor(choices) : textBox(name);
    fill(test, field({ name: "operator", label: "Test" }, operator));
    fill(value, typed.element);
  }

  async function submit() {
    clearErrors(form);
    const refuse = (message) => showError(form, { field: "where", message }).focus();
    const values = typed.values(operator.value);
    if (values.length === 0) return refuse("Give a value.");
    if (values.length > 1 && /[<>]/.test(operator.value)) return refuse("Give one value.");
    const where = [...listing.where, which.value + operator.value + values.join(",")];
    try {
      const checked = await askAbout("browse", { ...listing, where }, { limit: 1 });
      if (form.isConnected) go(addressIn("browse", { ...listing, where: checked.where }), "more");
    } catch (error) {
      refuse(complaint({ field: which.value, message: error.message }, labelOf(which.value)));
    }
  }

  const form = h(
    "form",
    { class: "condition", onsubmit: oneAtATime(add, submit) },
    field({ name: "field", label: "Field" }, which),
    test,
    value,
    h("div", {}, add),
  );
  suitField();
  return form;
}

function textBox(name) {
  const box = h("input", { autocomplete: "off" });
  const hint = "After “is” or “is not”, you may give several, with commas between.";

  // A comparison has one value, so there a comma can only mark thousands.
  function values(operator) {
    const parts = /[<>]/.test(operator) ? [box.value] : box.value.normalize("NFKC").split(",");
    const given = parts.map((part) => part.trim()).filter(Boolean);
    return name === "id" ? given : given.map((part) => (/^0\d/.test(part) ? part : numberIn(part)));
  }

  return { element: field({ name: "where", label: "Value", hint }, box), values };
}

function ticksFor(choices) {
  const boxes = choices.map((value) => h("input", { type: "checkbox", value }));
  const element = h(
    "fieldset",
    { class: "field", "data-field": "where", "aria-describedby": "values-error" },
    h("legend", {}, "Values"),
    h(
      "div",
      { class: "values" },
      boxes.map((box) => h("label", { class: "tick" }, box, labelOf(box.value))),
    ),
    h("p", { class: "error", id: "values-error" }),
  );
  return { element, values: () => boxes.filter((box) => box.checked).map((box) => box.value) };
}
