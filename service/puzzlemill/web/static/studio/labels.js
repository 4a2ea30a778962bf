// What the form calls each kind's generators, parameters and choices, for the other views to say.

import { get } from "../api.js";
import { titled } from "./wording.js";

/**
 * @typedef {object} Labels
 * @property {(name: string) => string} generator
 * @property {(name: string) => string} parameter
 * @property {(parameter: string, value: unknown) => string | undefined} choice
 * @property {(parameter: string) => boolean} isWordList
 */

let kinds = null;

/**
 * A kind whose plug-in has been removed, or an older generator's parameter, goes by its name.
 * @returns {Promise<(kind: string) => Labels>}
 */
export async function loadLabels() {
  kinds ??= (await get("/kinds")).kinds;
  return (kind) => {
    const { generators, parameters } = kinds.find((each) => each.kind === kind)?.form ?? {};
    return {
      generator: (name) => generators?.[name]?.label ?? titled(name),
      parameter: (name) => parameters?.[name]?.label ?? titled(name),
      choice: (name, value) => parameters?.[name]?.choices[value]?.label,
      isWordList: (name) => parameters?.[name]?.control === "word list",
    };
  };
}
