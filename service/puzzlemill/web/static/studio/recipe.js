// How a puzzle was made, and proof that it can be made again.

import { brokenOff, post, send } from "../api.js";
import { fill, h } from "../dom.js";
import { copyable } from "./copying.js";
import { actionButton, facts, notice } from "./parts.js";
import { address } from "./router.js";
import { save } from "./saving.js";

const HASH_SHOWN = 12;

/**
 * @param {import("./wording.js").PuzzleRecord & {bank: string}} record
 * @param {{job?: number, word_lists: string[]}} notes
 * @param {import("./labels.js").Labels} labels
 * @returns {HTMLElement}
 */
export function recipeCard({ id, bank, kind, recipe }, { job, word_lists: lists }, labels) {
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
    "For a Unix shell with Puzzlemill installed." +
    (lists.length ? " Download its words first, and run it in the folder that has them." : "");
  const command = h("textarea", { readonly: true, rows: 6, class: "rows" });
  command.value = commandFor(kind, recipe, lists);
  const ofJob = address("browse", { bank, where: `job=${job}` });

  async function saveList(hash) {
    try {
      save(await (await send(`/word-lists/${hash}`)).blob().catch(brokenOff), fileOf(hash));
    } catch (error) {
      fill(outcome, notice("bad", error.message));
    }
  }

  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Recipe"),
    facts([
      ["Generator", `${labels.generator(recipe.generator)}, version ${recipe.version}`],
      ["Seed", h("code", {}, recipe.seed)],
      ...(job ? [["Made by", h("a", { href: ofJob }, `Job ${job}`)]] : []),
    ]),
    h(
      "details",
      {},
      h("summary", {}, "Parameters and command"),
      h(
        "div",
        { class: "stack" },
        facts(params.map(([name, value]) => [labels.parameter(name), shown(name, value, labels)])),
        copyable({ name: "command", label: "Command that makes it", hint }, command),
        lists.map((hash) => actionButton(`Download ${fileOf(hash)}`, () => saveList(hash))),
      ),
    ),
    h("div", { class: "row" }, actionButton("Replay", replay)),
    outcome,
  );
}

/** The recipe goes whole, as JSON, since that is exact for any parameter. */
function commandFor(kind, recipe, lists) {
  const quoted = (text) => `'${text.replaceAll("'", String.raw`'\''`)}'`;
  const words = lists.map((hash) => ` --words ${fileOf(hash)}`).join("");
  const whole = quoted(JSON.stringify({ kind, recipe }));
  return `printf %s ${whole} | puzzlemill make --recipe -${words}`;
}

function fileOf(hash) {
  return `words-${hash.slice(0, HASH_SHOWN)}.json`;
}

function shown(name, value, labels) {
  if (labels.isWordList(name)) return h("code", {}, value.slice(0, HASH_SHOWN));
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (!Array.isArray(value)) return labels.choice(name, value) ?? String(value);
  if (typeof value[0] !== "string") return value.join(", ");
  return h("pre", { tabindex: 0 }, value.join("\n"));
}
