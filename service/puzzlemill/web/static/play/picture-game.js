// A kind that this page has no board for: its picture, and a box for the answer.

import { urlOf } from "../api.js";
import { h } from "../dom.js";

/**
 * @param {import("./main.js").Table} table
 * @returns {import("./main.js").Game}
 */
export function pictureGame({ question, address, marker, saved }) {
  const picture = h("img", {
    src: urlOf(`${address.path}/question.svg`, address.query),
    alt: question.alt,
    onerror: () => picture.replaceWith(h("p", { class: "notice" }, question.alt)),
  });
  const answer = h("input", {
    autocomplete: "off",
    dir: "auto",
    value: saved.read()[0],
    oninput: () => {
      saved.write([answer.value]);
      marker.clear();
    },
  });
  const onsubmit = (event) => {
    event.preventDefault();
    marker.check(answer.value);
  };
  const form = h(
    "form",
    { class: "written", onsubmit },
    h("label", null, "Your answer", answer),
    h("button", { class: "primary" }, "Check"),
  );
  return {
    board: h("section", { class: "game" }, picture, form, marker.element),
    help: ["Write your answer as the rules describe it, and press Check."],
  };
}
