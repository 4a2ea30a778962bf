// The page at /play/{id}: the host of one puzzle, which the server gives and marks.

import { get, post, urlOf } from "../api.js";
import { fill, h } from "../dom.js";
import { offerLanguages } from "../language-choice.js";
import { language, sentences, t } from "../language.js";
import { inPlayersWords } from "./failures.js";
import { Saved } from "./saved.js";
import { layOutPuzzle } from "./table.js";

const main = document.querySelector("main");
const id = location.pathname.split("/").at(-1);
const path = `/puzzles/${id}`;
const bank = new URLSearchParams(location.search).get("bank");

const questionIn = (lang) => get(`${path}/question`, { bank, lang });

function load() {
  fill(main, h("p", { class: "muted", role: "status" }, t("Loading the puzzle…")));
  const lang = language();
  const unlessOutdated = (show) => (outcome) => lang === language() && show(outcome);
  questionIn(lang).then(unlessOutdated(layOut), unlessOutdated(apologise));
}

function layOut(question) {
  document.title = `${question.title} · Puzzlemill`;
  layOutPuzzle(main, {
    question,
    saved: new Saved(question.id),
    mark: (answer) => post(`${path}/check`, { answer }, { bank, lang: language() }),
    picture: () => urlOf(`${path}/question.svg`, { bank, lang: language() }),
  });
}

function apologise(error) {
  const isMissing = error.status === 404;
  const title = isMissing ? t("There is no such puzzle") : t("The puzzle could not be loaded");
  const advice = isMissing
    ? t("Check that the whole link was copied.")
    : new Saved(id).isKept && t("Whatever you have done so far is kept on this device.");
  document.title = `${title} · Puzzlemill`;
  fill(
    main,
    h(
      "div",
      { class: "apology" },
      h("h1", null, title),
      h("p", { class: "notice bad", role: "alert" }, sentences(inPlayersWords(error), advice)),
      !isMissing && h("button", { class: "primary", onclick: load }, t("Try again")),
    ),
  );
  main.querySelector("button")?.focus();
}

// A game in play is replaced only once its question has come in the other language.
await offerLanguages(async (lang) => {
  if (!main.querySelector(".game")) return load;
  const question = await questionIn(lang);
  return () => layOut(question);
});
load();
