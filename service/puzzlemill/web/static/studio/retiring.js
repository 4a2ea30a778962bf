// Asking before puzzles are retired.

import { h } from "../dom.js";
import { openDialog } from "./parts.js";
import { counted } from "./wording.js";

/**
 * @param {number} count
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>}
 */
export async function confirmRetiring(count, signal) {
  const them = count === 1 ? "it" : "them";
  const question = h(
    "form",
    { class: "stack", method: "dialog" },
    h(
      "p",
      {},
      "A retired puzzle keeps its number, but every download except Records leaves it out. ",
      `You can find ${them} under Retired, and bring ${them} back.`,
    ),
    h(
      "div",
      { class: "row" },
      h("button", {}, `Keep ${them}`),
      h("button", { class: "danger", value: "retire" }, `Retire ${them}`),
    ),
  );
  const title = `Retire ${count === 1 ? "this puzzle" : counted(count, "puzzle")}?`;
  return (await openDialog(title, question, signal)) === "retire";
}
