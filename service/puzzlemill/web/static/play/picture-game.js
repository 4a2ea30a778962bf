// A kind that this page has no board for: its picture, and a box for the answer.

import { h } from "../dom.js";
import { t } from "../language.js";

/**
 * @param {import("./table.js").Table} table
 * @returns {import("./table.js").Game}
 */
export function pictureGame({ question, picture, marker, saved, signal }) {
  const inWords = h("p", { class: "notice" }, question.alt);
  const onerror = (event) => event.target.replaceWith(inWords);
  const shown = picture ? h("img", { src: picture(), alt: question.alt, onerror }) : inWords;
  const changed = () => {
    saved.write([answer.value]);
    marker.clear();
  };
  const answer = h("input", {
    autocomplete: "off",
    dir: "auto",
    value: saved.read()[0],
    oninput: changed,
  });
  saved.onChange(([text = ""]) => {
    answer.value = text;
    marker.clear();
  }, signal);
  const onsubmit = (event) => {
    event.preventDefault();
    marker.check(answer.value);
  };
  const form = h(
    "form",
    { class: "written", onsubmit },
    h("label", null, t("Your answer"), answer),
    h("button", { class: "primary" }, t("Check")),
  );
  return {
    board: h("section", { class: "game" }, shown, form, marker.element),
    help: [t("Write your answer as the rules describe it, and press Check.")],
    answer: () => answer.value,
    adopt(text) {
      answer.value = text;
      changed();
    },
  };
}
