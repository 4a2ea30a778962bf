// The `words` parameter: a list that the server has, pasted text or an uploaded file.

import { ApiError, post } from "../api.js";
import { fill, h } from "../dom.js";
import { choice, clearErrors, field, fileButton, menu } from "./fields.js";
import { notice, warnings } from "./parts.js";
import { counted, titled } from "./wording.js";

/** @typedef {{hash: string, name: string | null, words: number, first: string[]}} WordList */

const SOURCES = [
  { value: "list", label: "Choose a list" },
  { value: "paste", label: "Paste" },
  { value: "file", label: "Upload" },
];

/** Only the latest upload counts, and the form may be built anew while it is under way. */
let latest = { isOver: true };

/**
 * @param {WordList[]} lists
 * @param {string} usual The name of the list that the server uses unless told.
 * @param {import("./draft.js").Draft} draft
 * @returns {import("./parameters.js").Parameter}
 */
export function wordsParameter(lists, usual, draft) {
  const ways = { list: fromList(lists, usual, draft), paste: pasted(draft), file: uploaded(draft) };
  const source = () => draft.get("words from") ?? "list";

  function showWay() {
    for (const [name, way] of Object.entries(ways)) way.element.hidden = name !== source();
  }

  showWay();
  const chooser = choice({ name: "words from", label: "Words" }, SOURCES, source(), (value) => {
    draft.set("words from", value);
    showWay();
  });
  const panels = Object.values(ways).map((way) => way.element);
  return {
    name: "words",
    element: h("div", { class: "words wide" }, chooser, panels),
    value: () => ways[source()].value(),
  };
}

/** The field is not wrong, only not filled in yet. */
export class Unfinished extends ApiError {
  /** @param {string} message */
  constructor(message) {
    super(message, 422, "words");
  }
}

function fromList(lists, usual, draft) {
  const options = lists.map((list) => ({
    value: list.name ?? list.hash,
    label: `${list.name ? titled(list.name) : `Stored: ${sampleOf(list)}`} (${sizeOf(list)})`,
  }));
  const box = draft.bind("word list", menu(options, usual));
  const hint = h("span");
  const describe = () => fill(hint, sampleOf(lists[box.selectedIndex]));
  box.addEventListener("input", describe);
  describe();
  return {
    element: field({ name: "words", label: "Word list", hint }, box),
    value: () => (box.value === usual ? undefined : box.value),
  };
}

function pasted(draft) {
  const placeholder = "planet, Earth is one\ncomet, An icy visitor\norbit, The path round a star";
  const box = draft.bind("pasted words", h("textarea", { rows: 7, placeholder, dir: "auto" }));
  const hint = "A word a line, with its clue after a comma or colon. Spreadsheet columns work too.";
  return {
    element: field({ name: "words", label: "Your words and clues", hint }, box),
    value() {
      if (!box.value.trim()) throw new Unfinished("Type or paste some words.");
      return `${box.value}\n`;
    },
  };
}

function uploaded(draft) {
  const status = h("div", { class: "stack tight", role: "status" });
  const chooser = fileButton("Choose a file of words", (file) => follow(startUpload(file)));
  const element = h(
    "div",
    { class: "field", "data-field": "words" },
    chooser,
    h("p", { class: "error", id: "word-file-error" }),
    h("p", { class: "hint" }, "Excel, CSV or plain text: a word a row, with its clue beside it."),
    status,
  );
  chooser.firstChild.setAttribute("aria-describedby", "word-file-error");

  function describe(failure) {
    const list = draft.get("word file");
    const summary = list && `${list.file} has ${sizeOf(list)}: ${sampleOf(list)}`;
    fill(
      status,
      failure && notice("bad", failure),
      list && notice("good", failure && "Still in use: ", summary),
      warnings(list?.warnings),
    );
  }

  async function follow(upload) {
    clearErrors(element);
    fill(status, notice("", `Reading ${upload.name}…`));
    const { list, failure } = await upload.outcome;
    if (upload !== latest) return;
    upload.isOver = true;
    clearErrors(element);
    draft.set("word file", list ?? draft.get("word file"));
    describe(failure);
  }

  if (latest.isOver) describe();
  else follow(latest);
  return {
    element,
    value() {
      if (!latest.isOver) throw new Unfinished(`${latest.name} is still being read.`);
      if (!draft.get("word file")) throw new Unfinished("Choose a file of words.");
      return draft.get("word file").hash;
    },
  };
}

function startUpload(file) {
  const outcome = post("/word-lists", file, { filename: file.name }).then(
    (list) => ({ list: { ...list, file: file.name } }),
    (error) => ({ failure: error.message }),
  );
  latest = { name: file.name, outcome, isOver: false };
  return latest;
}

function sizeOf(list) {
  return counted(list.words, "word");
}

function sampleOf({ first, words }) {
  return first.join(", ") + (words > first.length ? "…" : "");
}
