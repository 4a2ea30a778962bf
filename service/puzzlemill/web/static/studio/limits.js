// Limits on a job's measures, such as a route of 80 to 100 moves.

import { ApiError } from "../api.js";
import { fill, h } from "../dom.js";
import { field, menu, numberBox, numberIn } from "./fields.js";

/** @typedef {{measure: string, least: string, most: string}} Limit */

/**
 * @param {[string, import("./offers.js").Entry][]} measures
 * @param {import("./draft.js").Draft} draft
 * @returns {import("./parameters.js").Parameter}
 */
export function limitsParameter(measures, draft) {
  const entries = Object.fromEntries(measures);
  const options = measures.map(([value, { label }]) => ({ value, label }));
  /** @type {Limit[]} */
  let limits = (draft.get("limits") ?? []).filter(({ measure }) => measure in entries);
  const rows = h("div", { class: "stack tight" }, limits.map(rowFor));
  const adder = h("button", { type: "button", onclick: add }, "Add a limit");
  const element = h(
    "fieldset",
    { class: "field wide", "data-field": "where", "aria-describedby": "limits-error" },
    h("legend", {}, "Limits"),
    rows,
    h("p", { class: "error", id: "limits-error" }),
    h("p", { class: "hint" }, "Keep only the puzzles whose measures are within these."),
    adder,
  );

  function add() {
    const isFree = ({ value }) => !limits.some(({ measure }) => measure === value);
    const limit = { measure: (options.find(isFree) ?? options[0]).value, least: "", most: "" };
    limits = [...limits, limit];
    rows.append(rowFor(limit));
    rows.lastChild.querySelector("select").focus();
    draft.set("limits", limits);
  }

  /**
   * @param {Limit} limit
   * @returns {HTMLElement}
   */
  function rowFor(limit) {
    const hint = h("p", { class: "muted" });
    const keeping = (part) => ({
      oninput({ target }) {
        limit[part] = target.value;
        describe();
        draft.set("limits", limits);
      },
    });
    const row = h(
      "div",
      { class: "limit", role: "group" },
      field({ label: "Measure" }, menu(options, limit.measure, keeping("measure"))),
      field({ label: "At least" }, numberBox({ value: limit.least, ...keeping("least") })),
      field({ label: "At most" }, numberBox({ value: limit.most, ...keeping("most") })),
      hint,
      h("button", { type: "button", class: "quiet", onclick: drop }, "Remove"),
    );

    function describe() {
      const { label, hint: meaning } = entries[limit.measure];
      fill(hint, meaning);
      row.ariaLabel = `Limit on ${label}`;
    }

    function drop() {
      limits = limits.filter((each) => each !== limit);
      row.remove();
      adder.focus();
      draft.set("limits", limits);
    }

    describe();
    return row;
  }

  /**
   * @param {Limit} limit
   * @returns {string[]}
   */
  function conditionsOf({ measure, ...typed }) {
    const [least, most] = [numberIn(typed.least), numberIn(typed.most)];
    if (typeof least === "number" && typeof most === "number" && least > most) {
      const fault = `cannot be at least ${least} and at most ${most}`;
      throw new ApiError(`“${entries[measure].label}” ${fault}.`, 422, "where");
    }
    const bounds = Object.entries({ ">=": least, "<=": most }).filter(([, bound]) => bound !== "");
    return bounds.map(([sign, bound]) => measure + sign + bound);
  }

  function value() {
    const conditions = limits.flatMap(conditionsOf);
    return conditions.length > 0 ? conditions : undefined;
  }

  return { name: "where", element, value };
}
