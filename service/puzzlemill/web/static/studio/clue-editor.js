// Editing a crossword's clue where it stands. The server keeps it as a correction beside the record.

import { get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { pathOf } from "./banks.js";
import { choice, clearErrors, field, showError } from "./fields.js";
import { notice, oneAtATime, warnings } from "./parts.js";
import { counted } from "./wording.js";

const REACHES = [
  { value: "puzzle", label: "This puzzle" },
  { value: "bank", label: "The whole bank" },
];

/** @typedef {{number: number, direction: string, clue: string}} Entry */

/**
 * Each clue keeps one editor, so that what was typed outlasts a redrawing of the lists.
 * @param {any} record
 * @param {{view: {clues: Entry[]}}} question Its view is replaced after each edit.
 * @returns {(entry: Entry) => HTMLElement}
 */
export function clueEditors(record, question) {
  const editors = new Map(
    record.puzzle.placements.map((each) => [nameOf(each), editor(record, question, each)]),
  );
  return (entry) => editors.get(nameOf(entry));
}

function nameOf({ number, direction }) {
  return `${number} ${direction}`;
}

function editor(record, question, placement) {
  const { id, bank } = record;
  const { answer, clue: original } = placement;
  const name = nameOf(placement);
  const opener = h(
    "button",
    { class: "quiet", "aria-label": `Edit ${name}`, "aria-expanded": false, onclick: toggle },
    "Edit",
  );
  const [holder, outcome] = [h("div"), h("div", { class: "stack tight", role: "status" })];
  const element = h("div", { class: "clue-editor", dir: "ltr" }, opener, holder, outcome);

  /** As it is stored, since the view drops a length at its end, such as "(5)". */
  function storedClue() {
    const shown = question.view.clues.find((entry) => nameOf(entry) === name).clue;
    const isOriginal = shown === original || original.startsWith(`${shown} (`);
    return record.corrected_clues?.[answer] ?? (isOriginal ? original : shown);
  }

  function toggle() {
    const isOpening = !holder.hasChildNodes();
    fill(outcome);
    fill(holder, isOpening && form());
    opener.ariaExpanded = isOpening;
    (holder.querySelector("input") ?? opener).focus();
  }

  async function store(clue, reach) {
    const where = reach === "puzzle" ? [`id=${id}`] : [];
    const edited = await post(`${pathOf(bank)}/clue`, { answer, clue, where });
    const path = `/puzzles/${id}`;
    const [fresh, { view }] = await Promise.all([
      get(path, { bank }),
      get(`${path}/question`, { bank }),
    ]);
    [record.corrected_clues, question.view] = [fresh.corrected_clues, view];
    element.dispatchEvent(new Event("cluechange", { bubbles: true }));
    if (holder.hasChildNodes()) toggle();
    const told = `Saved. It changed in ${counted(edited.changed, "puzzle")}.`;
    fill(outcome, notice("good", told), warnings(edited.warnings));
  }

  function form() {
    const box = h("input", { value: storedClue(), dir: "auto", autocomplete: "off" });
    const saver = h("button", { class: "primary" }, "Save");
    let reach = "puzzle";

    async function submit() {
      clearErrors(made);
      fill(outcome, notice("", "Saving…"));
      try {
        await store(box.value, reach);
      } catch (error) {
        const control = showError(made, error);
        fill(outcome, !control && notice("bad", error.message));
        control?.focus();
      }
    }

    function restore() {
      box.value = original;
      box.focus();
    }

    const onkeydown = ({ key, isComposing }) => key === "Escape" && !isComposing && toggle();
    const hint = "The whole bank means each puzzle that has this word now, not those made later.";
    const made = h(
      "form",
      { class: "stack tight", onsubmit: oneAtATime(saver, submit), onkeydown },
      field({ name: "clue", label: ["Clue for ", h("bdi", {}, answer)] }, box),
      choice({ name: "reach", label: "Change it in", hint }, REACHES, reach, (to) => (reach = to)),
      h(
        "div",
        { class: "row" },
        saver,
        h("button", { type: "button", onclick: toggle }, "Cancel"),
        original &&
          box.value !== original &&
          h("button", { type: "button", class: "quiet", onclick: restore }, "Use the original"),
      ),
    );
    return made;
  }

  return element;
}
