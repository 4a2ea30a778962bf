// The word lists that the server has, and the dialog in which unused ones are removed.

import { get, post, send } from "../api.js";
import { fill, h } from "../dom.js";
import { actionButton, announce, notice, openDialog } from "./parts.js";
import { counted, titled } from "./wording.js";

/**
 * @typedef {object} WordList
 * @property {string} hash
 * @property {string | null} name Only a bundled list has one.
 * @property {string | null} filename
 * @property {string | null} stored_at
 * @property {boolean} in_use
 * @property {number} words
 * @property {string[]} first
 */

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** The server's lists, kept in step with what this page stores and removes. */
export class WordLists {
  /** @type {WordList[]} */
  #lists = [];

  /** @returns {Promise<WordLists>} */
  static async load() {
    const loaded = new WordLists();
    let after;
    do {
      const page = await get("/word-lists", { after, limit: 1000 });
      loaded.#lists.push(...page.word_lists);
      after = page.next;
    } while (after);
    return loaded;
  }

  /** @returns {WordList[]} */
  get bundled() {
    return this.#lists.filter(({ name }) => name);
  }

  /** @returns {WordList[]} Newest first. */
  get stored() {
    const newestFirst = (one, other) => (other.stored_at ?? "").localeCompare(one.stored_at ?? "");
    return this.#lists.filter(({ name }) => !name).sort(newestFirst);
  }

  /**
   * @param {string} key A bundled list's name, or a hash.
   * @returns {WordList | undefined}
   */
  find(key) {
    return this.#lists.find(({ name, hash }) => key === name || key === hash);
  }

  /**
   * @param {Blob} file
   * @param {import("../api.js").Query} query Its name, and how to read it.
   * @returns {Promise<WordList>}
   */
  async store(file, query) {
    const list = await post("/word-lists", file, query);
    if (!this.find(list.hash)?.name) this.#lists = [list, ...this.#without(list.hash)];
    return list;
  }

  /** @param {string} hash */
  async remove(hash) {
    await send(`/word-lists/${hash}`, {}, { method: "DELETE" }).catch((error) => {
      if (error.status !== 404) throw error;
    });
    this.#lists = this.#without(hash);
  }

  /**
   * @param {string} hash
   * @returns {WordList[]}
   */
  #without(hash) {
    return this.#lists.filter((each) => each.hash !== hash);
  }
}

/**
 * Such as "Animals (65 words)" or "week 3.xlsx, 4 Jan 2027, 09:30 (20 words)".
 * @param {WordList} list
 * @returns {string}
 */
export function titleOf(list) {
  const title = [nameOf(list), dateOf(list)].filter(Boolean).join(", ");
  return `${title} (${counted(list.words, "word")})`;
}

/**
 * @param {WordList} list
 * @returns {string}
 */
export function sampleOf({ first, words }) {
  return first.join(", ") + (words > first.length ? "…" : "");
}

/**
 * @param {WordList} list
 * @returns {string}
 */
function nameOf(list) {
  return list.name ? titled(list.name) : (list.filename ?? sampleOf(list));
}

/**
 * @param {WordList} list
 * @returns {string | null}
 */
function dateOf(list) {
  return list.stored_at && WHEN.format(new Date(list.stored_at));
}

/**
 * Show the dialog until it is closed, or the user leaves the view.
 * @param {WordLists} lists
 */
export async function manageLists(lists) {
  const failure = h("div", { role: "alert" });
  const close = h("button", { class: "primary", autofocus: true }, "Close");
  const rows = h("div");

  function show() {
    const items = lists.stored.map(itemFor);
    const none = h("p", { class: "muted" }, "No list is stored.");
    fill(rows, items.length > 0 ? h("ul", { class: "stored-lists" }, items) : none);
  }

  /** @param {WordList} list */
  function itemFor(list) {
    const facts = [dateOf(list), counted(list.words, "word")].filter(Boolean).join(" · ");
    const attributes = { class: "danger", "aria-label": `Remove ${titleOf(list)}` };
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h("strong", {}, h("bdi", {}, nameOf(list))),
        h("p", { class: "muted" }, facts, ": ", h("bdi", {}, sampleOf(list))),
      ),
      list.in_use
        ? h("span", { class: "badge", "data-tone": "" }, "In use")
        : actionButton("Remove", () => drop(list), attributes),
    );
  }

  /** @param {WordList} list */
  async function drop(list) {
    fill(failure);
    try {
      await lists.remove(list.hash);
      announce(`${nameOf(list)} was removed.`);
    } catch (error) {
      list.in_use ||= error.status === 409;
      fill(failure, notice("bad", error.message));
    }
    show();
    close.focus({ preventScroll: true });
  }

  show();
  const rule = "A list that a job uses stays, since its puzzles cannot be made again without it.";
  const form = h("form", { class: "stack", method: "dialog" });
  form.append(h("p", {}, rule), rows, h("div", { class: "stack tight foot" }, failure, close));
  const left = new AbortController();
  addEventListener("hashchange", () => left.abort(), { signal: left.signal });
  await openDialog("Stored lists", form, left.signal);
  left.abort();
}
