// Asking before something is cleared or given away. A course's frame may forbid the browser's own
// `confirm`, but not a <dialog>.

import { h } from "../dom.js";

/**
 * @param {HTMLElement} parent The question goes when this leaves the page.
 * @param {{title: string, text: string, decline: string, agree: string}} wording
 * @param {() => void} act Called if the player agrees.
 */
export function askFirst(parent, { title, text, decline, agree }, act) {
  const dialog = h(
    "dialog",
    {
      class: "asking",
      "aria-label": title,
      "aria-describedby": "asking-text",
      onclose: () => dialog.remove(),
    },
    h("h2", null, title),
    h("p", { id: "asking-text" }, text),
    h(
      "div",
      null,
      // The first button has the focus, so a stray key does no harm.
      h("button", { onclick: () => dialog.close() }, decline),
      h("button", { class: "primary", onclick: closeAndAct }, agree),
    ),
  );

  function closeAndAct() {
    dialog.close();
    act();
  }

  parent.append(dialog);
  dialog.showModal();
}
