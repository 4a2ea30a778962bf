// The dialog that downloads puzzles in any format.

import { brokenOff, send } from "../api.js";
import { fill, h } from "../dom.js";
import { choice, clearErrors, field, menu, numberBox, numberIn, showError } from "./fields.js";
import { pageAfter, pathOf } from "./paging.js";
import { notice, oneAtATime, openDialog, warnings } from "./parts.js";
import { recall, remember } from "./tab.js";
import { counted, number } from "./wording.js";

/** The most puzzles that the server puts in one download. */
const MOST_ROWS = 1_000_000;
const MOST_DRAWN = 2000;

const LANGUAGES = { en: "English", zh: "中文", es: "Español", fr: "Français", de: "Deutsch" };

/** Each has a name, a description and its options. */
const FORMATS = {
  pdf: ["Booklet", "PDF with answers", ["title", "paper", "per_page", "lang"]],
  worksheet: ["Worksheets", "PDF and its key, in a zip", ["title", "paper", "lang"]],
  png: ["Pictures", "PNG, in a zip", ["solution", "lang"]],
  svg: ["Drawings", "SVG, in a zip", ["solution", "lang"]],
  moodle: ["Moodle", "Quiz questions", ["question", "lang"]],
  canvas: ["Canvas", "A question bank", ["title", "question", "lang"]],
  qti: ["QTI 2.1", "For other quiz tools", ["question", "lang"]],
  ipuz: ["ipuz", "For crossword apps", ["title", "lang"]],
  csv: ["Spreadsheet", "CSV, a row each", ["lang"]],
  jsonl: ["Records", "JSON Lines, in a zip", []],
};

/**
 * @typedef {import("./paging.js").Selection & Extent} Scope
 */

/**
 * @typedef {object} Extent
 * @property {number} [position] For one puzzle alone.
 * @property {number} [count] Or else, how many are selected.
 * @property {number} [after] The cursor of the page that the user is on.
 */

/**
 * @param {string} title
 * @param {Scope} scope
 * @param {AbortSignal} signal
 */
export async function offerExport(title, scope, signal) {
  const options = optionFields();
  const range = rangeOf(scope);
  const outcome = h("div", { class: "stack tight", role: "status" });
  const closed = new AbortController();
  let format = recall("format") ?? "pdf";

  function choose(chosen) {
    remember("format", (format = chosen));
    for (const [name, { element }] of options) element.hidden = !FORMATS[format][2].includes(name);
    range.suit(format);
  }

  async function download() {
    clearErrors(form);
    fill(outcome, notice("", "Preparing your download. Many puzzles can take some minutes."));
    const { bank, kind, difficulty } = scope;
    const chosen = Object.fromEntries(FORMATS[format][2].map((n) => [n, options.get(n).value()]));
    const query = { format, kind, difficulty, word_lists: true, ...range.query(), ...chosen };
    try {
      const response = await send(`${pathOf(bank)}/export`, query, { signal: closed.signal });
      const told = reportIn(response.headers);
      const file = await response.blob().catch(brokenOff);
      if (told.exported > 0) save(file, told.name);
      const isCut = !scope.position && (await mayHaveMore(scope, told.next));
      fill(outcome, summaryOf(told), isCut && onward(told.next), warnings(told.warnings));
    } catch (error) {
      if (closed.signal.aborted) return;
      const control = showError(form, error);
      fill(outcome, !control && notice("bad", error.message));
      control?.focus();
    }
    outcome.scrollIntoView({ block: "nearest" });
  }

  function onward(next) {
    function onclick() {
      range.startAfter(next);
      submit.focus();
      form.requestSubmit();
    }
    return h("button", { type: "button", onclick }, `Download more, after number ${number(next)}`);
  }

  const tiles = Object.entries(FORMATS).map(([value, [name, about]]) => ({
    value,
    label: [h("strong", {}, name), " ", h("small", {}, about)],
  }));
  const submit = h("button", { class: "primary" }, "Download");
  const close = () => form.closest("dialog").close();
  const form = h(
    "form",
    { class: "stack export", onsubmit: oneAtATime(submit, download) },
    choice({ name: "format", label: "Format", look: "tiles" }, tiles, format, choose),
    h("div", { class: "fields" }, [...options.values()].map((each) => each.element), range.fields),
    h("div", { class: "row" }, submit, h("button", { type: "button", onclick: close }, "Close")),
    outcome,
  );
  choose(format);
  form.querySelector("input:checked").autofocus = true;
  await openDialog(title, form, signal);
  closed.abort();
}

function mayHaveMore(scope, after) {
  return pageAfter(scope, after).then(
    ({ puzzles }) => puzzles.length > 0,
    () => true,
  );
}

function optionFields() {
  const listOf = (labels) =>
    menu(Object.entries(labels).map(([value, label]) => ({ value, label })));
  const questions = {
    "": "Whichever suits each",
    "fewest-moves": "Fewest moves",
    "which-route": "Which route?",
    entries: "Crossword entries",
  };
  const controls = [
    ["title", "Title", h("input", { autocomplete: "off", placeholder: "Optional" })],
    ["paper", "Paper", listOf({ a4: "A4", letter: "Letter" })],
    ["per_page", "Puzzles a page", listOf({ 1: "1", 2: "2", 4: "4", 6: "6" })],
    ["question", "Question", listOf(questions)],
    ["solution", "Show", listOf({ false: "The puzzle", true: "The solution" })],
    ["lang", "Language", listOf(LANGUAGES)],
  ];
  return new Map(
    controls.map(([name, label, control]) => [
      name,
      { element: field({ name, label }, control), value: () => control.value.trim() },
    ]),
  );
}

/** Which of the selected puzzles to take. */
function rangeOf({ position, count, after: cursor }) {
  if (position) return { query: () => ({ after: position - 1, limit: 1 }), suit() {} };
  const [after, limit] = [numberBox({ placeholder: "From the start" }), numberBox()];
  const hint = cursor > 0 && `To start with the page you are on, enter ${number(cursor)}.`;
  let most;
  return {
    fields: [
      field({ name: "after", label: "After number", hint }, after),
      field({ name: "limit", label: "At most" }, limit),
    ],
    query: () => ({
      after: numberIn(after.value),
      limit: limit.value.trim() ? numberIn(limit.value) : most,
    }),
    suit(format) {
      const bound = ["csv", "jsonl"].includes(format) ? MOST_ROWS : MOST_DRAWN;
      most = count > bound ? bound : undefined;
      limit.placeholder = most ? `${number(most)} at a time` : "All of them";
    },
    startAfter(next) {
      after.value = next;
    },
  };
}

function reportIn(headers) {
  const told = (name) => JSON.parse(headers.get(`Puzzlemill-${name}`));
  const disposition = headers.get("Content-Disposition") ?? "";
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1];
  return {
    name: encoded ? decodeURIComponent(encoded) : /filename="([^"]+)"/.exec(disposition)?.[1],
    exported: told("Exported"),
    skipped: told("Skipped"),
    next: told("Next"),
    warnings: told("Warnings") ?? [],
  };
}

function summaryOf({ name, exported, skipped }) {
  const left = skipped > 0 && ` Skipped ${counted(skipped, "puzzle")}.`;
  if (exported === 0) return notice("bad", "There was nothing to download.", left);
  return notice("good", `Downloaded ${counted(exported, "puzzle")} as ${name}.`, left);
}

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name ?? "" }).click();
  // Some browsers read the blob only once the user has chosen where it goes.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}
