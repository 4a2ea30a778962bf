// The page at /play/{id}: the host of one puzzle, which the server gives and marks.

import { get, post, urlOf } from "../api.js";
import { fill, h } from "../dom.js";
import { loadLanguage } from "../language-choice.js";
import { language } from "../language.js";
import { Saved } from "./saved.js";
import { layOutPuzzle } from "./table.js";

const main = document.querySelector("main");
const path = `/puzzles/${location.pathname.split("/").at(-1)}`;
const bank = new URLSearchParams(location.search).get("bank");

function load() {
  loadLanguage()
    .then(() => get(`${path}/question`, { bank, lang: language() }))
    .then(layOut, apologise);
}

function layOut(question) {
  document.title = `${question.title} · Puzzlemill`;
  layOutPuzzle(main, {
    question,
    saved: new Saved(question.id),
    mark: (answer) => post(`${path}/check`, { answer }, { bank }),
    picture: () => urlOf(`${path}/question.svg`, { bank, lang: language() }),
  });
}

function apologise(error) {
  const isMissing = error.status === 404;
  const title = isMissing ? "There is no such puzzle" : "The puzzle could not be loaded";
  const advice = isMissing
    ? "Check that the whole link was copied."
    : "Whatever you have done so far is kept on this device.";
  document.title = `${title} · Puzzlemill`;
  fill(
    main,
    h(
      "div",
      { class: "apology" },
      h("h1", null, title),
      h("p", { class: "notice bad", role: "alert" }, `${error.message} ${advice}`),
      !isMissing && h("button", { class: "primary", onclick: load }, "Try again"),
    ),
  );
  main.querySelector("button")?.focus();
}

load();
