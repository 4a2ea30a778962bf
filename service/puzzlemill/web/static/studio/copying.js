// Text to take elsewhere.

import { h } from "../dom.js";
import { field } from "./fields.js";

/**
 * A read-only box with a button that copies it.
 * @param {import("./fields.js").Naming} naming
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @returns {HTMLElement}
 */
export function copyable(naming, box) {
  const status = h("span", { class: "muted", role: "status" });

  async function onclick() {
    try {
      await navigator.clipboard.writeText(box.value);
      status.textContent = "Copied.";
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      box.focus();
      box.select();
      status.textContent = "Selected, for you to copy.";
    }
  }

  const button = h("button", { type: "button", onclick }, `Copy the ${naming.name}`);
  return field(naming, box, h("div", { class: "row" }, button, status));
}
