// Choosing an export format and its options. Both are built from what the server declares.

import { fill, h } from "../dom.js";
import { field, menu, numberBox, numberIn } from "./fields.js";
import { titleOf, WordLists } from "./stored-lists.js";
import { recall, remember } from "./tab.js";
import { titled } from "./wording.js";

/**
 * @typedef {object} Format
 * @property {string} name
 * @property {string} title
 * @property {string} about
 * @property {string} purpose
 * @property {Record<string, any>} options The JSON Schema of each.
 * @property {number} largest_download
 */

/** @typedef {{control: HTMLElement, value: () => unknown}} Input */

const SHOWN_AT_FIRST = 6;
const SELDOM_USED = ["clues", "font", "lengths", "split_kb"];
const LONG_TEXT = 1000;

/** What differs in a browser, where no file can be named and records are of no use alone. */
const IN_THE_PAGE = {
  font: { description: "The name of a font that the server has." },
  question: { description: "" },
  word_lists: { default: true },
};

/**
 * One group of radio buttons, set out in a row for each purpose.
 * @param {Format[]} formats
 * @param {Format} chosen
 * @param {(format: Format) => void} choose
 * @returns {HTMLElement}
 */
export function formatChoice(formats, chosen, choose) {
  const about = h("p", { class: "about", id: "format-about" }, chosen.about);

  function pill(format) {
    function oninput() {
      about.textContent = format.about;
      choose(format);
    }
    const checked = format === chosen;
    const radio = h("input", { type: "radio", name: "format", checked, autofocus: checked, oninput });
    radio.setAttribute("aria-describedby", about.id);
    return h("label", {}, radio, format.title);
  }

  const rows = [...new Set(formats.map(({ purpose }) => purpose))].map((purpose) => [
    h("span", { class: "muted" }, purpose),
    h("div", { class: "choices pills" }, formats.filter((it) => it.purpose === purpose).map(pill)),
  ]);
  return h(
    "fieldset",
    { class: "field", "data-field": "format" },
    h("legend", { class: "visually-hidden" }, "Format"),
    h("div", { class: "formats" }, rows),
    about,
    h("p", { class: "error" }),
  );
}

/**
 * What the user sets carries over to other formats that have the option. Choices and ticks also
 * last as long as the tab, and text as long as the dialog.
 * @returns {{element: HTMLElement, suit: (format: Format) => void, values: () => object}}
 */
export function optionFields() {
  const element = h("div", { class: "stack tight" });
  const given = { ...recall("export options") };
  let inputs = [];

  function fieldFor([name, declared]) {
    const schema = { ...declared.anyOf?.[0], ...declared, ...IN_THE_PAGE[name] };
    const { control, value } = inputFor(name, schema, given[name]);
    const isText = !(control.type === "checkbox" || control.matches("select"));
    control.addEventListener("input", () => {
      given[name] = isText ? control.value : value();
      if (!isText && name !== "clues") {
        remember("export options", { ...recall("export options"), [name]: value() });
      }
    });
    const naming = { name, label: schema.title, hint: schema.description };
    const wide = name === "title" || control.matches("textarea");
    return { name, value, element: field({ ...naming, wide }, control) };
  }

  function suit(format) {
    inputs = Object.entries(format.options).map(fieldFor);
    const first = inputs.filter(({ name }) => !SELDOM_USED.includes(name)).slice(0, SHOWN_AT_FIRST);
    const rest = inputs.filter((input) => !first.includes(input));
    const grid = (some) => h("div", { class: "fields" }, some.map((input) => input.element));
    const more = h("details", {}, h("summary", {}, "More options"), grid(rest));
    fill(element, first.length > 0 && grid(first), rest.length > 0 && more);
  }

  function values() {
    const pairs = inputs.map(({ name, value }) => [name, value()]);
    return Object.fromEntries(pairs.filter(([, value]) => (value ?? "") !== ""));
  }

  return { element, suit, values };
}

/** @returns {Input} */
function inputFor(name, schema, given) {
  const isOptional = schema.anyOf?.some(({ type }) => type === "null");
  if (name === "clues") return wordListMenu(given);
  if (schema.enum || (schema.type === "boolean" && isOptional)) {
    const choices = (schema.enum ?? [true, false]).filter((each) => each !== null);
    const all = isOptional ? [null, ...choices] : choices;
    const options = all.map((each, index) => ({ value: `${index}`, label: labelOf(name, each) }));
    const control = menu(options, `${all.indexOf(all.includes(given) ? given : schema.default)}`);
    return { control, value: () => all[control.value] };
  }
  if (schema.type === "boolean") {
    const control = h("input", { type: "checkbox", checked: given ?? schema.default });
    return { control, value: () => control.checked };
  }
  const isNumber = schema.type === "integer";
  const attributes = { placeholder: schema.default, autocomplete: "off" };
  const tag = schema.maxLength >= LONG_TEXT ? "textarea" : "input";
  const control = isNumber ? numberBox(attributes) : h(tag, { ...attributes, dir: "auto" });
  control.value = given ?? "";
  return { control, value: () => (isNumber ? numberIn(control.value) : control.value.trim()) };
}

function labelOf(name, value) {
  if (value === null) return "Whichever suits each";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (name === "lang") return titled(new Intl.DisplayNames(value, { type: "language" }).of(value));
  return titled(String(value).replaceAll("-", " ").replace(/(\d)x(\d)/, "$1 × $2"));
}

/** @returns {Input} */
function wordListMenu(given = "") {
  const control = menu([{ value: "", label: "The puzzles’ own" }]);
  let isListed = false;

  // The lists are slow to read and seldom wanted, so they wait until the field can be seen.
  const watcher = new IntersectionObserver(async (changes) => {
    if (!changes.some((change) => change.isIntersecting)) return;
    watcher.disconnect();
    const { stored = [], bundled = [] } = await WordLists.load().catch(() => ({}));
    for (const list of [...stored, ...bundled]) {
      control.add(new Option(titleOf(list), list.hash, false, list.hash === given));
    }
    isListed = true;
  });
  watcher.observe(control);
  return { control, value: () => (isListed ? control.value : given) };
}
