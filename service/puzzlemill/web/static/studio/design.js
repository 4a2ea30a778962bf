// The part of the form that says what one kind's puzzles are like.

import { fill, h } from "../dom.js";
import { choice, field, menu } from "./fields.js";
import { isTick, parameter, surfaceParameter } from "./parameters.js";
import { BANDS, number, titled } from "./wording.js";
import { wordsParameter } from "./words.js";

const PLACES = ["words", "surface", "sizes", "folded"];

const SEED = {
  description: "The same seed and choices are the same job. Leave it empty for new puzzles.",
  type: "string",
};

/**
 * @typedef {object} Design
 * @property {HTMLElement} element
 * @property {() => object} request What the user chose, and no more: the server's defaults depend
 *   on one another. It throws an `ApiError` if a field is unfinished.
 * @property {(params: object) => void} showChoices Show what the server chose for the rest.
 */

/**
 * @param {{kind: string, generators: any[]}} kind
 * @param {import("./words.js").WordList[]} wordLists
 * @param {import("./draft.js").Draft} draft
 * @returns {Design}
 */
export function designOf({ kind, generators }, wordLists, draft) {
  const options = generators.map(({ name }) => ({ value: name, label: titled(name) }));
  const generator = draft.bind("generator", menu(options));
  const slots = Object.fromEntries(PLACES.map((place) => [place, h("div", { class: "slot" })]));
  const changed = h("span", { class: "muted" });
  const more = h(
    "details",
    { class: "wide" },
    h("summary", {}, "More options ", changed),
    h("div", { class: "fields" }, slots.folded),
  );
  let parameters = [];

  const placedIn = (place) => parameters.filter(({ name }) => placeOf(name) === place);

  // The generator's own menu stays in place, and so keeps the focus.
  function showParameters() {
    const { surfaces, parameters: schemas } = generators[generator.selectedIndex];
    const declared = Object.entries({ ...schemas, seed: SEED });
    const ticksLast = declared.sort(([, one], [, other]) => isTick(one) - isTick(other));
    parameters = ticksLast.map(([name, schema]) => {
      if (name === "surface") return surfaceParameter(surfaces, schema.default, draft);
      if (name === "words") return wordsParameter(wordLists, schema.default, draft);
      return parameter(name, placeOf(name) === "sizes" ? briefly(schema) : schema, draft);
    });
    for (const place of PLACES) fill(slots[place], placedIn(place).map(({ element }) => element));
  }

  function request() {
    const count = placedIn("folded").filter((each) => each.value() !== undefined).length;
    changed.textContent = count ? `(${count} set)` : "";
    return {
      kind,
      generator: generator.selectedIndex > 0 ? generator.value : undefined,
      difficulty: draft.get("difficulty") || undefined,
      ...Object.fromEntries(parameters.map((each) => [each.name, each.value()])),
    };
  }

  generator.addEventListener("input", showParameters);
  showParameters();
  const element = h(
    "div",
    { class: "fields" },
    slots.words,
    difficultyChoice(draft),
    slots.surface,
    h(
      "div",
      { class: "sizes wide" },
      slots.sizes,
      field({ name: "generator", label: "Generator" }, generator),
    ),
    more,
  );
  const showChoices = (params) => parameters.forEach((p) => p.showChoice?.(params[p.name] ?? null));
  return { element, request, showChoices };
}

function difficultyChoice(draft) {
  const options = ["", ...BANDS].map((value) => ({ value, label: titled(value || "any") }));
  const hint = "A level keeps only puzzles of that level, and picks a size to suit it.";
  const naming = { name: "difficulty", label: "Difficulty", hint };
  const choose = (value) => draft.set("difficulty", value);
  return choice(naming, options, draft.get("difficulty") ?? "", choose);
}

/** The parameters that most people set are in sight, and any other is folded away. */
function placeOf(name) {
  if (["rows", "cols", "word_count"].includes(name)) return "sizes";
  return name === "words" || name === "surface" ? name : "folded";
}

/** A size needs no explaining, but its limit is worth knowing. */
function briefly(schema) {
  return { ...schema, description: schema.maximum && `Up to ${number(schema.maximum)}.` };
}
