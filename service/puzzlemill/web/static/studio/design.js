// The part of the form that says what one kind's puzzles are like.

import { fill, h } from "../dom.js";
import { choice, field, menu } from "./fields.js";
import { gridParameter } from "./grids.js";
import { limitsParameter } from "./limits.js";
import { entriesFor, withheld } from "./offers.js";
import { isTick, parameter } from "./parameters.js";
import { tilesParameter } from "./tiles.js";
import { BANDS, number, titled } from "./wording.js";
import { wordsParameter } from "./words.js";

const PLACES = ["words", "look", "size", "main", "limits", "more"];
const JOB_PLACES = { seed: "more", where: "limits" };
const MOST_GENERATOR_TILES = 3;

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
 * @property {() => void} adapt To be called after each edit.
 * @property {() => Promise<unknown>} ready Settles once every file has been read.
 */

/**
 * @param {{kind: string, generators: any[], form: any}} kind
 * @param {import("./stored-lists.js").WordLists} wordLists
 * @param {import("./draft.js").Draft} draft
 * @returns {Design}
 */
export function designOf({ kind, generators, form }, wordLists, draft) {
  const entries = form.parameters;
  const slots = Object.fromEntries(PLACES.map((place) => [place, h("div", { class: "slot" })]));
  const changed = h("span", { class: "muted" });
  const more = h(
    "details",
    { class: "wide more" },
    h("summary", {}, "More options ", changed),
    h("div", { class: "fields" }, slots.more),
  );
  let parameters = [];
  let offered = [];
  let shownGenerator = null;

  const placeOf = (name) => entries[name]?.place ?? JOB_PLACES[name];
  const placedIn = (place, some) => some.filter(({ name }) => placeOf(name) === place);
  const generator = () =>
    generators.find(({ name }) => name === draft.get("generator")) ?? generators[0];

  function controlFor(name, schema, entry) {
    if (entry.control === "word list") {
      return wordsParameter({ name, usual: schema.default, entries }, wordLists, draft);
    }
    if (entry.control === "tiles") return tilesParameter(name, schema, entry, draft);
    if (entry.control !== "plain") return gridParameter(name, entry, draft);
    return parameter(name, schema, draft, entry.place === "size" ? briefly(entry, schema) : entry);
  }

  // The generator's own control stays in place, and so keeps the focus.
  function showParameters() {
    shownGenerator = generator();
    const { name: chosen, surfaces, parameters: own } = shownGenerator;
    const schemas = { ...own, surface: { ...own.surface, enum: surfaces } };
    const goesLast = (name) => placeOf(name) !== "look" && isTick(schemas[name]);
    const declared = entriesFor(entries, chosen)
      .filter(([name, { place }]) => name in schemas && place !== "reading")
      .sort(([one], [other]) => goesLast(one) - goesLast(other));
    parameters = [
      parameter("seed", SEED, draft),
      ...declared.map(([name, entry]) => controlFor(name, schemas[name], entry)),
      limitsParameter(entriesFor(form.measures, chosen), draft),
    ];
    for (const place of PLACES) {
      fill(slots[place], placedIn(place, parameters).map(({ element }) => element));
    }
  }

  function adapt() {
    if (generator() !== shownGenerator) showParameters();
    const hidden = withheld(parameters, entries);
    for (const { name, element } of parameters) element.hidden = hidden.has(name);
    offered = parameters.filter(({ name }) => !hidden.has(name));
    for (const each of offered) each.adapt?.();
    const count = placedIn("more", offered).filter((each) => each.value() !== undefined).length;
    changed.textContent = count ? `(${count} set)` : "";
  }

  function request() {
    const values = Object.fromEntries(offered.map((each) => [each.name, each.value()]));
    for (const each of offered) each.complete?.(values);
    return {
      kind,
      generator: generator() === generators[0] ? undefined : generator().name,
      difficulty: draft.get("difficulty") || undefined,
      ...values,
    };
  }

  adapt();
  const element = h(
    "div",
    { class: "fields" },
    generatorChoice(form.generators, generator().name, draft),
    slots.words,
    difficultyChoice(draft),
    slots.look,
    h("div", { class: "sizes wide" }, slots.size),
    slots.main,
    slots.limits,
    more,
  );
  const showChoices = (params) => parameters.forEach((p) => p.showChoice?.(params[p.name] ?? null));
  const ready = () => Promise.all(offered.map((each) => each.ready?.()));
  return { element, request, showChoices, adapt, ready };
}

function generatorChoice(entries, chosen, draft) {
  const naming = { name: "generator", label: "Generator", wide: true };
  const declared = Object.entries(entries);
  if (declared.length <= MOST_GENERATOR_TILES) {
    const options = declared.map(([value, { label, hint }]) => ({
      value,
      label: [h("strong", {}, label), " ", h("small", {}, hint)],
    }));
    const choose = (value) => draft.set("generator", value);
    return choice({ ...naming, look: "tiles" }, options, chosen, choose);
  }
  const options = declared.map(([value, { label }]) => ({ value, label }));
  const box = draft.bind("generator", menu(options, chosen));
  const hint = h("span", {}, entries[chosen].hint);
  box.addEventListener("input", () => fill(hint, entries[box.value].hint));
  return field({ ...naming, hint }, box);
}

function difficultyChoice(draft) {
  const options = ["", ...BANDS].map((value) => ({ value, label: titled(value || "any") }));
  const hint = "A level keeps only puzzles of that level, and picks a size to suit it.";
  const naming = { name: "difficulty", label: "Difficulty", hint };
  const choose = (value) => draft.set("difficulty", value);
  return choice(naming, options, draft.get("difficulty") ?? "", choose);
}

/** A size needs no explaining, but its limit is worth knowing. */
function briefly(entry, schema) {
  const limit = schema.maximum ? `Up to ${number(schema.maximum)}.` : "";
  return { ...entry, hint: entry.hint ?? limit };
}
