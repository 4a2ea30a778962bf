// A button that asks before it acts.

import { fill, h } from "../dom.js";
import { t } from "../language.js";

/**
 * The question takes the button's place, since a framed page may not be allowed a dialog.
 * @param {string} label
 * @param {string} question
 * @param {() => void} act
 * @returns {HTMLElement}
 */
export function askingButton(label, question, act) {
  const button = h("button", { onclick: ask }, label);
  const element = h("div", { class: "asking" }, button);

  function ask() {
    const cancel = h("button", { onclick: putBack }, t("Not now"));
    const agree = h("button", { class: "primary", onclick: () => (putBack(), act()) }, label);
    const group = { class: "notice", role: "group", "aria-label": question };
    fill(element, h("div", group, h("p", null, question), agree, cancel));
    cancel.focus();
  }

  function putBack() {
    fill(element, button);
    button.focus();
  }

  return element;
}
