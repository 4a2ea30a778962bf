// One puzzle to look at: flat or on its surface, with its solution on request.

import { fill, h } from "../dom.js";
import { choice } from "./fields.js";
import { titled } from "./wording.js";

/**
 * @typedef {object} Exhibit
 * @property {import("./wording.js").PuzzleRecord} record
 * @property {{view: any, alt: string}} question
 * @property {string} picture The address of the unsolved picture.
 * @property {() => Promise<string>} solution Gives the solved picture, as SVG.
 * @property {import("../dom.js").Child} [notices] Shown above it.
 * @property {(entry: any) => HTMLElement} [editorFor] Shown after a clue. It raises `cluechange`
 *   once it has put a new view in `question`.
 */

/**
 * An SVG picture as the source of an `img`, in which nothing can run.
 * @param {string} svg
 * @returns {string}
 */
export function sourceOf(svg) {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/**
 * @param {Exhibit} exhibit
 * @param {{isSolved?: boolean, isShaped?: boolean}} [manner] The user's choices are kept in this,
 *   so that they can carry over to the next puzzle.
 * @returns {HTMLElement}
 */
export function viewer({ record, question, picture, solution, notices, editorFor }, manner = {}) {
  const { surface, placements } = record.puzzle;
  const isGlued = surface !== "plane";
  const frame = h("div", {}, h("div", { class: "sheet blank" }));
  const clues = h("div", { class: "clues", oncluechange: listClues });
  let drawings = 0;

  async function drawing({ isSolved, isShaped }) {
    if (isGlued && isShaped) {
      const { showcase } = await import("../surface/showcase.js");
      const unsolved = { kind: record.kind, view: question.view };
      const shaped = showcase(isSolved ? { ...unsolved, record } : unsolved);
      if (shaped) return shaped;
    }
    const src = isSolved ? sourceOf(await solution()) : picture;
    const alt = isSolved ? `The solution. ${question.alt}` : question.alt;
    return h("div", { class: "sheet" }, h("img", { src, alt, onerror: explainAbsence }));
  }

  function listClues() {
    fill(clues, clueLists(question.view, manner.isSolved ? placements : [], editorFor));
  }

  async function draw(change) {
    Object.assign(manner, change);
    const turn = ++drawings;
    listClues();
    const drawn = await drawing(manner).catch((error) =>
      h("p", { class: "sheet blank", role: "alert" }, error.message),
    );
    if (turn === drawings) fill(frame, drawn);
  }

  const shapes = [
    { value: "flat", label: "On paper" },
    { value: "shaped", label: "In 3D" },
  ];
  const shapeChoice = choice(
    { name: "shape", label: "Show it", isLabelHidden: true },
    shapes,
    manner.isShaped ? "shaped" : "flat",
    (value) => draw({ isShaped: value === "shaped" }),
  );
  const solved = h("input", {
    type: "checkbox",
    checked: manner.isSolved,
    onchange: () => draw({ isSolved: solved.checked }),
  });
  const controls = h(
    "div",
    { class: "row spread" },
    h("label", { class: "tick" }, solved, "Show the solution"),
    isGlued && shapeChoice,
  );
  draw({});
  return h("div", { class: "viewer stack tight" }, notices, controls, frame, clues);
}

function explainAbsence({ target }) {
  const text = "The picture did not load. A very large puzzle has none.";
  target.parentElement.replaceWith(h("p", { class: "sheet blank" }, text));
}

/** The clues of a puzzle that has any, by direction, and the words that have none. */
function clueLists({ clues = [], word_bank: unclued = [], writing }, placements = [], editorFor) {
  const answers = new Map(placements.map((each) => [keyOf(each), each.answer]));
  const itemFor = (entry) =>
    h(
      "li",
      { value: entry.number },
      entry.clue ? h("bdi", {}, entry.clue) : h("em", { class: "muted" }, "No clue"),
      h("span", { class: "muted" }, `\u00a0(${entry.enumeration}) `),
      answers.has(keyOf(entry)) && h("strong", {}, answers.get(keyOf(entry))),
      editorFor?.(entry),
    );
  const clued = clues.filter(({ clue }) => clue || editorFor);
  const lists = [...new Set(clued.map(({ direction }) => direction))].map((direction) => {
    const items = clued.filter((entry) => entry.direction === direction).map(itemFor);
    return h("section", {}, h("h3", {}, titled(direction)), h("ol", { dir: writing }, items));
  });
  const words = h("p", { dir: writing }, unclued.map((cells) => cells.join("")).join(", "));
  return [lists, unclued.length > 0 && h("section", {}, h("h3", {}, "Words to fit in"), words)];
}

function keyOf({ number, direction }) {
  return `${number} ${direction}`;
}
