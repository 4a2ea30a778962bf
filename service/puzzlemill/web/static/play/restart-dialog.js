// Asking before a crossword is emptied. A course's frame may forbid the browser's own `confirm`.

import { h } from "../dom.js";
import { t } from "../language.js";

/**
 * @param {() => void} restart
 * @returns {HTMLDialogElement} To be put in the document, and opened by `showModal`.
 */
export function restartDialog(restart) {
  const agree = () => {
    dialog.close();
    restart();
  };
  const dialog = h(
    "dialog",
    { class: "restart", "aria-labelledby": "restart-title", "aria-describedby": "restart-text" },
    h("h2", { id: "restart-title" }, t("Start again?")),
    h("p", { id: "restart-text" }, t("This removes all your letters. Undo brings them back.")),
    h(
      "div",
      null,
      // The first button has the focus, so a stray key does no harm.
      h("button", { onclick: () => dialog.close() }, t("Keep playing")),
      h("button", { class: "primary", onclick: agree }, t("Empty the grid")),
    ),
  );
  return dialog;
}
