// A parameter that is a word list: one that the server has, pasted text or an uploaded file.

import { fill, h } from "../dom.js";
import { choice, field, menu } from "./fields.js";
import { pasted, Unfinished, uploaded } from "./own-lists.js";
import { manageLists, sampleOf, titleOf } from "./stored-lists.js";

/**
 * @typedef {object} ListField
 * @property {string} name
 * @property {string | null} usual The name of the list that the server uses unless told.
 * @property {Record<string, import("./offers.js").Entry>} entries The whole form's.
 */

const SOURCES = [
  { value: "list", label: "Choose a list" },
  { value: "paste", label: "Paste" },
  { value: "file", label: "Upload" },
];

/**
 * @param {ListField} list
 * @param {import("./stored-lists.js").WordLists} lists
 * @param {import("./draft.js").Draft} draft
 * @returns {import("./parameters.js").Parameter}
 */
export function wordsParameter(list, lists, draft) {
  const { name, usual, entries } = list;
  const ways = {
    none: { element: h("div", { class: "slot" }), value: () => undefined },
    list: fromList(list, lists, draft),
    paste: pasted(list, draft),
    file: uploaded(list, lists, draft),
  };
  const sources = usual ? SOURCES : [{ value: "none", label: "None" }, ...SOURCES];
  const source = () => draft.get(`${name} from`) ?? sources[0].value;

  function adapt() {
    for (const [each, way] of Object.entries(ways)) way.element.hidden = each !== source();
    ways[source()].adapt?.();
  }

  const { label, hint } = entries[name];
  const naming = { name: `${name} from`, label, hint };
  const chooser = choice(naming, sources, source(), (value) => draft.set(`${name} from`, value));
  const panels = Object.values(ways).map((way) => way.element);
  return {
    name,
    element: h("div", { class: "words wide" }, chooser, panels),
    value: () => ways[source()].value(),
    adapt,
    ready: () => ways[source()].ready?.(),
  };
}

function fromList({ name, usual, entries }, lists, draft) {
  const box = menu([], "", { oninput: () => draft.set(`${name} list`, box.value) });
  const hint = h("bdi");
  const manage = h("button", { type: "button", class: "quiet", onclick }, "Stored lists…");
  const chosen = () => lists.find(draft.get(`${name} list`) ?? usual ?? "");
  const keyOf = (list) => list.name ?? list.hash;
  let shown;

  async function onclick() {
    await manageLists(lists);
    draft.touch();
  }

  function groupOf(label, some) {
    const options = some.map((list) => h("option", { value: keyOf(list) }, titleOf(list)));
    return some.length > 0 && h("optgroup", { label }, options);
  }

  // A list that has been removed leaves the menu blank: no other takes its place unasked.
  function adapt() {
    const { stored, bundled } = lists;
    const offered = stored.map((list) => list.hash + titleOf(list)).join();
    if (offered !== shown) fill(box, groupOf("Stored", stored), groupOf("Bundled", bundled));
    shown = offered;
    box.value = chosen() ? keyOf(chosen()) : "";
    fill(hint, chosen() && sampleOf(chosen()));
  }

  const label = name === "words" ? "Word list" : `${entries[name].label} list`;
  return {
    element: field({ name, label, hint }, box, manage),
    adapt,
    value() {
      if (!chosen()) throw new Unfinished("Choose a list.", name);
      return keyOf(chosen()) === usual ? undefined : keyOf(chosen());
    },
  };
}
