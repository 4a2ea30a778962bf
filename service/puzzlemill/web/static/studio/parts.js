// Small pieces that several views show.

import { h } from "../dom.js";
import { titled } from "./wording.js";

/** @typedef {import("../dom.js").Child} Child */

/**
 * Tell a screen reader, and show nothing.
 * @param {string} text
 */
export function announce(text) {
  document.getElementById("announcements").textContent = text;
}

/**
 * @param {"good" | "bad" | "warning" | ""} tone
 * @param {...Child} content
 * @returns {HTMLElement}
 */
export function notice(tone, ...content) {
  return h("p", { class: `notice ${tone}` }, content);
}

/**
 * @param {string[]} [sentences]
 * @returns {HTMLElement[]}
 */
export function warnings(sentences = []) {
  return sentences.map((sentence) => notice("warning", sentence));
}

/**
 * A band or a state, in its colour.
 * @param {string} name
 * @returns {HTMLElement}
 */
export function badge(name) {
  return h("span", { class: "badge", "data-tone": name }, titled(name));
}

/**
 * @param {[string, Child][]} pairs Each a term and its value.
 * @returns {HTMLElement}
 */
export function facts(pairs) {
  const rows = pairs.map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value)));
  return h("dl", { class: "facts" }, rows);
}

/**
 * @param {"h1" | "h2"} level
 * @param {string} title
 * @param {string} text
 * @param {Child} [action]
 * @returns {HTMLElement}
 */
export function emptyState(level, title, text, action) {
  return h("div", { class: "empty" }, h(level, {}, title), h("p", {}, text), action);
}

/**
 * A listener that ignores presses while its last is under way. It does not disable the button,
 * which would drop the focus.
 * @param {HTMLElement} button
 * @param {() => Promise<void>} act
 * @returns {(event: Event) => Promise<void>}
 */
export function oneAtATime(button, act) {
  return async (event) => {
    event.preventDefault();
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    try {
      await act();
    } finally {
      button.ariaDisabled = null;
    }
  };
}

/**
 * A button whose act may take a while.
 * @param {string} label
 * @param {() => Promise<void>} act
 * @param {Record<string, unknown>} [attributes]
 * @returns {HTMLElement}
 */
export function actionButton(label, act, attributes = {}) {
  const button = h("button", { type: "button", ...attributes }, label);
  button.addEventListener("click", oneAtATime(button, act));
  return button;
}

/**
 * A button that closes the dialog that it is in.
 * @param {string} label
 * @returns {HTMLElement}
 */
export function closeButton(label) {
  const onclick = ({ target }) => target.closest("dialog").close();
  return h("button", { type: "button", onclick }, label);
}

let dialogs = 0;

/**
 * Show a modal dialog until it is closed, as a form with `method="dialog"` does.
 * @param {Child} title
 * @param {Child} content
 * @param {AbortSignal} [signal] Closes it.
 * @returns {Promise<string>} The value of the button that closed it, if one did.
 */
export function openDialog(title, content, signal) {
  const id = `dialog-${++dialogs}`;
  const dialog = h("dialog", { "aria-labelledby": id }, h("h2", { id }, title), content);
  document.body.append(dialog);
  dialog.showModal();
  signal?.addEventListener("abort", () => dialog.close());
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}
