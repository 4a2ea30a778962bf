// Asking before puzzles are retired.

import { h } from "../dom.js";
import { openDialog } from "./parts.js";
import { counted } from "./wording.js";

export const WHAT_RETIRING_DOES =
  "A retired puzzle keeps its number. Sets hide it, and only a download of Records has it.";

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
    h("p", {}, `${WHAT_RETIRING_DOES} You can find ${them} under Retired, and bring ${them} back.`),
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
