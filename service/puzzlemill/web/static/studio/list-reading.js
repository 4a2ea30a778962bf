// A word list as the server read it, with the controls that correct the reading.

import { fill, h } from "../dom.js";
import { field, menu } from "./fields.js";
import { notice, warnings } from "./parts.js";
import { counted, number, titled } from "./wording.js";

/**
 * See `services/list_readings.py`.
 * @typedef {object} Reading
 * @property {any} outline
 * @property {{topic: string, text: string, advice: string}[]} account
 * @property {string | null} refusal
 * @property {number} words
 * @property {{word: string, clue: string, score: number}[]} entries
 * @property {string[]} warnings
 */

/** @typedef {Record<string, string>} Corrections The reading options that the user has set. */
/** @typedef {import("./fields.js").Option} Option */

const COLUMNS = ["word_column", "clue_column", "score_column"];
/** These decide what the table is, so a change of one voids the choice of header and columns. */
const OF_THE_TABLE = ["sheet", "separator"];
const OTHER = "other…";

/**
 * @param {Record<string, import("./offers.js").Entry>} entries The form's, which has the options.
 * @param {(corrections: Corrections) => void} correct
 * @returns {{
 *   element: HTMLElement,
 *   show: (name: string, reading: Reading, corrections: Corrections) => void,
 *   tell: (...notices: import("../dom.js").Child[]) => void,
 * }} `tell` shows notices in place of a reading.
 */
export function readingPanel(entries, correct) {
  const status = h("div", { class: "stack tight", role: "status" });
  const table = h("div", { class: "list-table", role: "group", tabindex: 0 });
  const names = Object.keys(entries).filter((name) => entries[name].place === "reading");
  let current = {};

  // The controls outlast each reading, and so keep the focus.
  const menus = Object.fromEntries(names.map((name) => [name, menu([])]));
  const fields = Object.fromEntries(
    names.map((name) => [name, field({ label: entries[name].label }, menus[name])]),
  );
  const ownSeparator = h("input", { autocomplete: "off", autocapitalize: "none" });
  const ownField = field({ label: "Other separator" }, ownSeparator);
  const controls = h("div", { class: "corrections" }, Object.values(fields), ownField);
  const body = h("div", { class: "stack tight", hidden: true }, table, controls);

  for (const [name, box] of Object.entries(menus)) {
    box.addEventListener("input", () => {
      if (name === "separator") ownField.hidden = box.value !== OTHER;
      set(name, box.value === OTHER ? ownSeparator.value : box.value);
    });
  }
  ownSeparator.addEventListener("input", () => set("separator", ownSeparator.value));

  /**
   * @param {string} name
   * @param {string} value
   */
  function set(name, value) {
    current = changed(current, name, value);
    correct(current);
  }

  /**
   * @param {string} name
   * @param {Reading} reading
   */
  function showMenu(name, reading) {
    const { options, found } = offerFor(name, entries[name], reading);
    let chosen = current[name] ?? "";
    const isListed = chosen === "" || options.some(({ value }) => value === chosen);
    if (name === "separator") {
      const isOwn = !isListed || document.activeElement === ownSeparator;
      if (!isListed && document.activeElement !== ownSeparator) ownSeparator.value = chosen;
      if (isOwn || (document.activeElement === menus[name] && !ownField.hidden)) chosen = OTHER;
      ownField.hidden = chosen !== OTHER;
    } else if (!isListed) options.push({ value: chosen, label: chosen });
    const automatic = { value: "", label: found && !chosen ? `Auto: ${found}` : "Auto" };
    fill(menus[name], [...menu([automatic, ...options]).options]).value = chosen;
    fields[name].hidden = options.length === 0;
  }

  function show(name, reading, corrections) {
    current = corrections;
    const { refusal, account, words } = reading;
    const guesses = account.filter(({ advice }) => advice && !refusal).map(sentenceOf);
    const passed = account.filter(({ topic, advice }) => topic === "passed over" && !advice);
    fill(
      status,
      refusal
        ? notice("bad", refusal)
        : notice("good", h("bdi", {}, name), ` has ${counted(words, "word")}.`),
      guesses.length > 0 && guessList(guesses),
      warnings(reading.warnings),
      passed.map((finding) => h("p", { class: "muted" }, sentenceOf(finding))),
    );
    table.ariaLabel = refusal ? `The first rows of ${name}` : `The words of ${name}`;
    fill(table, refusal ? rowsTable(reading.outline) : entriesTable(reading));
    table.hidden = Boolean(refusal) && reading.outline.rows.length === 0;
    for (const each of names) showMenu(each, reading);
    body.hidden = false;
  }

  function tell(...notices) {
    fill(status, notices);
    body.hidden = true;
  }

  return { element: h("div", { class: "stack tight reading" }, status, body), show, tell };
}

/**
 * A column that is given a new role loses the one that it had.
 * @param {Corrections} corrections
 * @param {string} name
 * @param {string} value Empty to leave the option to the server.
 * @returns {Corrections}
 */
function changed(corrections, name, value) {
  const isVoided = ([other, its]) =>
    OF_THE_TABLE.includes(name)
      ? other === "header" || COLUMNS.includes(other)
      : COLUMNS.includes(name) && COLUMNS.includes(other) && its === value && value !== "none";
  const kept = Object.entries(corrections).filter((each) => each[0] !== name && !isVoided(each));
  return Object.fromEntries(value === "" ? kept : [...kept, [name, value]]);
}

/**
 * @param {string} name
 * @param {import("./offers.js").Entry} entry
 * @param {Reading} reading
 * @returns {{options: Option[], found?: string | null}} No options if this file has no such choice.
 */
function offerFor(name, { choices }, { outline, account }) {
  const declared = Object.entries(choices).map(([value, { label }]) => ({ value, label }));
  const hasRows = outline.rows.length > 0;
  if (name === "sheet") {
    const options = (outline.sheets ?? []).map((sheet) => ({ value: sheet, label: sheet }));
    return { options, found: outline.sheet };
  }
  if (name === "header") {
    return { options: hasRows ? declared : [], found: choices[outline.header]?.label };
  }
  if (COLUMNS.includes(name)) {
    const columns = outline.headings.map((heading, place) => {
      const example = heading || outline.rows.at(-1)?.[place];
      return { value: String(place + 1), label: `${place + 1}${example ? ` (${example})` : ""}` };
    });
    const found = outline.word_column && (columns[outline[name] - 1]?.label ?? "None");
    return { options: hasRows ? [...columns, ...declared] : [], found };
  }
  if (outline.sheets) return { options: [] };
  const other = name === "separator" ? [{ value: OTHER, label: "Other…" }] : [];
  const found = account.find(({ topic }) => topic === name)?.text;
  return { options: [...declared, ...other], found };
}

/**
 * @param {Reading["account"][number]} finding
 * @returns {string}
 */
function sentenceOf({ topic, text, advice }) {
  return `${titled(topic)}: ${text}. ${advice}`.trim();
}

/**
 * @param {string[]} guesses
 * @returns {HTMLElement}
 */
function guessList(guesses) {
  const title = h("strong", {}, guesses.length === 1 ? "Check this guess" : "Check these guesses");
  const items = guesses.map((guess) => h("li", {}, guess));
  return h("div", { class: "notice warning guesses" }, title, h("ul", {}, items));
}

/**
 * @param {Reading} reading
 * @returns {HTMLElement}
 */
function entriesTable({ entries, words, outline }) {
  const headings = ["Word", "Clue", ...(outline.score_column ? ["Score"] : [])];
  const rows = entries.map(({ word, clue, score }) => [word, clue, number(score)]);
  const extent = words > entries.length ? `The first ${entries.length}` : "As read";
  return tableOf(`${extent}, in order of spelling`, headings, rows);
}

/**
 * @param {{headings: string[], rows: string[][]}} outline
 * @returns {HTMLElement}
 */
function rowsTable({ headings, rows }) {
  const numbers = headings.map((_, place) => `Column ${place + 1}`);
  return tableOf("Its first rows", numbers, rows);
}

/**
 * @param {string} caption
 * @param {string[]} headings
 * @param {string[][]} rows Each is cut or padded to a cell for each heading.
 * @returns {HTMLElement}
 */
function tableOf(caption, headings, rows) {
  const cellsOf = (row) => headings.map((_, place) => h("td", {}, h("bdi", {}, row[place])));
  return h(
    "table",
    {},
    h("caption", {}, caption),
    h("thead", {}, h("tr", {}, headings.map((heading) => h("th", { scope: "col" }, heading)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, cellsOf(row)))),
  );
}
