// How a puzzle was made, and proof that it can be made again.

import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { copyable } from "./copying.js";
import { actionButton, facts, notice } from "./parts.js";
import { titled } from "./wording.js";

/**
 * @param {import("./wording.js").PuzzleRecord & {bank: string}} record
 * @returns {HTMLElement}
 */
export function recipeCard({ id, bank, kind, recipe }) {
  const outcome = h("div", { role: "status" });

  async function replay() {
    fill(outcome, notice("", "Making it again…"));
    try {
      await post(`/puzzles/${id}/replay`, undefined, { bank });
      fill(outcome, notice("good", "The recipe made the same puzzle, and its solution checks."));
    } catch (error) {
      fill(outcome, notice("bad", error.message));
    }
  }

  const params = Object.entries(recipe.params).filter(([, value]) => value !== null);
  const hint =
    "For a Unix shell." +
    ("words" in recipe.params ? " With your own word list, run it beside the database." : "");
  const command = h("textarea", { readonly: true, rows: 6, class: "rows" });
  command.value = commandFor(kind, recipe);
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Recipe"),
    facts([
      ["Generator", `${titled(recipe.generator)}, version ${recipe.version}`],
      ["Seed", h("code", {}, recipe.seed)],
    ]),
    h(
      "details",
      {},
      h("summary", {}, "Parameters and command"),
      h(
        "div",
        { class: "stack" },
        facts(params.map(([name, value]) => [titled(name), shown(value)])),
        copyable({ name: "command", label: "Command that makes it", hint }, command),
      ),
    ),
    h("div", { class: "row" }, actionButton("Replay", replay)),
    outcome,
  );
}

/** The recipe goes whole, as JSON, since that is exact for any parameter. */
function commandFor(kind, recipe) {
  const quoted = `'${JSON.stringify(recipe).replaceAll("'", String.raw`'\''`)}'`;
  return `printf %s ${quoted} | puzzlemill make ${kind} --recipe -`;
}

function shown(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (!Array.isArray(value)) return String(value);
  if (typeof value[0] !== "string") return value.join(", ");
  return h("pre", { tabindex: 0 }, value.join("\n"));
}
