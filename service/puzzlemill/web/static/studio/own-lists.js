// A user's own word list, pasted or uploaded. Either is read again whenever its options change.

import { ApiError, post } from "../api.js";
import { fill, h } from "../dom.js";
import { clearErrors, field, fileButton } from "./fields.js";
import { blobOf, dataUrlOf } from "./files.js";
import { readingPanel } from "./list-reading.js";
import { notice } from "./parts.js";
import { titleOf } from "./stored-lists.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./words.js").ListField} ListField */
/** @typedef {Omit<import("./parameters.js").Parameter, "name">} Way */

/**
 * @typedef {object} Upload
 * @property {string} name
 * @property {number} id
 * @property {string} [bytes] A data URL, so that a small file can be read again after a reload.
 * @property {import("./list-reading.js").Corrections} corrections
 * @property {{query: string, reading: any}} [read] The latest reading, and what was asked for.
 * @property {{id: number, hash: string, isNew: boolean}} [stored] The list that a job would use,
 *   with the `id` of its file.
 */

const PAUSE_MS = 300;
const LARGEST_KEPT_FILE = 2 ** 20;
const UNREAD = "The list cannot be read in this way. Correct it, or how it is read.";

/** By an upload's id. They outlive the form, which may be built anew while one is being read. */
const files = new Map();
/** By a field's name, a token for the latest reading of its upload. Only that one counts. */
const latest = new Map();

/** The field is not wrong, only not filled in yet. */
export class Unfinished extends ApiError {
  /**
   * @param {string} message
   * @param {string} name The field's.
   */
  constructor(message, name) {
    super(message, 422, name);
  }
}

/**
 * Pasted text goes with the job itself, so nothing is stored until there is a job.
 * @param {ListField} list
 * @param {Draft} draft
 * @returns {Way}
 */
export function pasted({ name, entries }, draft) {
  const isMain = name === "words";
  const filename = isMain ? "Pasted list" : `Pasted ${name}`;
  const correctionsKey = `${name} corrections`;
  const placeholder = "planet, Earth is one\ncomet, An icy visitor\norbit, The path round a star";
  const attributes = { rows: isMain ? 7 : 4, placeholder, dir: "auto" };
  const box = draft.bind(`pasted ${name}`, h("textarea", attributes));
  const hint = "A word a line, with its clue after a comma or colon. Spreadsheet columns work too.";
  const label = isMain ? "Your words and clues" : `Your ${name} and its clues`;
  const boxField = field({ name, label, hint }, box);
  const ofText = Object.entries(entries).filter(([each]) => each !== "encoding");
  const panel = readingPanel(Object.fromEntries(ofText), (set) => draft.set(correctionsKey, set));
  const corrections = () => draft.get(correctionsKey) ?? {};
  let asked, refused, timer;

  function adapt() {
    const query = { filename, encoding: "utf-8", ...corrections(), ...spellingIn(draft) };
    const wanted = JSON.stringify([box.value, query]);
    if (wanted === asked) return;
    asked = wanted;
    clearTimeout(timer);
    if (box.value.trim()) timer = setTimeout(read, PAUSE_MS, wanted, query);
    else if (Object.keys(corrections()).length > 0) draft.set(correctionsKey, {});
    else panel.tell();
  }

  /**
   * @param {string} wanted
   * @param {import("../api.js").Query} query
   */
  async function read(wanted, query) {
    try {
      const reading = await post("/word-lists/readings", new Blob([`${box.value}\n`]), query);
      if (wanted !== asked) return;
      panel.show(filename, reading, corrections());
      refused = reading.refusal && wanted;
      if (!refused) return;
      // The preview may have put the same refusal beside the box.
      clearErrors(boxField);
      draft.touch();
    } catch (error) {
      if (wanted !== asked) return;
      asked = null;
      panel.tell(notice("bad", error.message));
    }
  }

  function value() {
    if (!box.value.trim()) throw new Unfinished("Type or paste some words.", name);
    if (refused && refused === asked) throw new Unfinished(UNREAD, name);
    return { list_text: `${box.value}\n`, filename, ...corrections() };
  }

  return { element: h("div", { class: "stack tight" }, boxField, panel.element), value, adapt };
}

/**
 * A file is stored as soon as it gives a list, and a job names that by its hash.
 * @param {ListField} list
 * @param {import("./stored-lists.js").WordLists} lists
 * @param {Draft} draft
 * @returns {Way}
 */
export function uploaded({ name, entries }, lists, draft) {
  /** @type {() => Upload | undefined} */
  const upload = () => draft.get(`${name} file`);
  const change = (changes) => draft.set(`${name} file`, { ...upload(), ...changes });
  const queryNow = () => {
    const { name: filename, corrections } = upload();
    return { filename, ...corrections, ...spellingIn(draft) };
  };
  const isRead = () => upload().read?.query === JSON.stringify(queryNow());
  const listNow = () => lists.find(upload().stored?.hash ?? "");

  const panel = readingPanel(entries, (corrections) => change({ corrections }));
  const former = h("div", { role: "status" });
  const chooser = fileButton(`Choose a file of ${name === "words" ? "" : `${name} `}words`, choose);
  const errorId = `${name}-file-error`;
  chooser.firstChild.setAttribute("aria-describedby", errorId);
  const element = h(
    "div",
    { class: "field", "data-field": name },
    chooser,
    h("p", { class: "error", id: errorId }),
    h("p", { class: "hint" }, "Excel, CSV or plain text: a word a row, with its clue beside it."),
    h("div", { class: "stack tight" }, former, panel.element),
  );
  let asked, shown, failure, reading;
  latest.delete(name);

  /** @param {File} file */
  function choose(file) {
    const id = Math.random();
    files.delete(upload()?.id);
    files.set(id, file);
    change({ name: file.name.slice(-200), id, corrections: {}, bytes: undefined, read: undefined });
  }

  function adapt() {
    if (!upload()) return;
    const wanted = isRead() ? null : JSON.stringify([upload().id, queryNow()]);
    const isNew = wanted !== asked;
    asked = wanted;
    if (wanted === null) show();
    else if (isNew) reading = read(wanted);
  }

  function show() {
    const { name: filename, id, read, stored, corrections } = upload();
    const list = listNow();
    if (shown?.read === read && shown.list === list) return;
    shown = { read, list };
    clearErrors(element);
    fill(former, list && stored.id !== id && notice("", "Still in use: ", titleOf(list)));
    if (list || read.reading.refusal) panel.show(filename, read.reading, corrections);
    else panel.tell(notice("", `${filename} has been removed from the stored lists.`));
  }

  /** @param {string} wanted */
  async function read(wanted) {
    const [{ id, bytes, name: filename }, query, token] = [upload(), queryNow(), {}];
    const isLatest = () => latest.get(name) === token && wanted === asked;
    latest.set(name, token);
    failure = shown = null;
    if (!upload().read) panel.tell(notice("", `Reading ${filename}…`));
    try {
      const file = await fileOf(id, bytes, filename);
      const found = await post("/word-lists/readings", file, query);
      if (!isLatest()) return;
      const kept = bytes ?? (file.size <= LARGEST_KEPT_FILE ? await dataUrlOf(file) : undefined);
      const stored = found.refusal ? undefined : await store(file, id, query);
      if (!isLatest()) return;
      change({
        bytes: kept,
        read: { query: JSON.stringify(query), reading: found },
        stored: replace(upload().stored, stored, id),
      });
    } catch (error) {
      if (!isLatest()) return;
      failure = error.message;
      fill(former);
      panel.tell(notice("bad", failure));
      draft.touch();
    }
  }

  /**
   * @param {Blob} file
   * @param {number} id
   * @param {import("../api.js").Query} query
   * @returns {Promise<Upload["stored"]>}
   */
  async function store(file, id, query) {
    const known = lists.stored.map(({ hash }) => hash);
    const { hash } = await lists.store(file, query);
    return { id, hash, isNew: !known.includes(hash) };
  }

  /**
   * A file's corrected list takes the place of its misread one. Another file's list stays stored,
   * and stays in use for as long as this file is refused.
   * @param {Upload["stored"]} before
   * @param {Upload["stored"]} after
   * @param {number} id
   * @returns {Upload["stored"]}
   */
  function replace(before, after, id) {
    if (before?.id !== id) return after ?? before;
    if (before.hash === after?.hash) return before;
    // The server refuses if a job has used the list meanwhile, and then it should stay.
    if (before.isNew) lists.remove(before.hash).catch(() => {});
    return after;
  }

  function value() {
    if (!upload()) throw new Unfinished("Choose a file of words.", name);
    if (!isRead()) throw new Unfinished(failure ?? `${upload().name} is still being read.`, name);
    if (listNow()) return listNow().hash;
    throw new Unfinished(upload().read.reading.refusal ? UNREAD : "Choose a file of words.", name);
  }

  return { element, value, adapt, ready: () => reading };
}

/**
 * A copy of the file as it was chosen. The browser will not read one that has been saved since.
 * @param {number} id
 * @param {string | undefined} bytes
 * @param {string} filename
 * @returns {Promise<Blob>}
 */
async function fileOf(id, bytes, filename) {
  if (bytes) return blobOf(bytes);
  const content = await files.get(id)?.arrayBuffer().catch(() => null);
  if (!content) throw new Error(`To read ${filename}, choose it again.`);
  return new Blob([content]);
}

/**
 * Spelling decides which words are the same, so a list must be read as its job will spell it.
 * @param {Draft} draft
 * @returns {import("../api.js").Query}
 */
function spellingIn(draft) {
  return { language: draft.get("language"), fold_accents: draft.get("fold_accents") };
}
