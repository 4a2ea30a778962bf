// A set's list of puzzles, with those solved ticked. Once all are done, it is also the finish.

import { h } from "../dom.js";
import { t, translatable } from "../language.js";
import { askFirst } from "../play/ask-first.js";
import { nextUndone, scoreOf } from "./steps.js";

const STATES = {
  solved: translatable("Solved"),
  shown: translatable("Answer seen"),
  begun: translatable("Begun"),
};

/**
 * @param {import("./main.js").Visit} visit
 * @param {boolean} isInPlaceOfPuzzle Whether the address named a puzzle that the set lacks.
 * @returns {HTMLElement}
 */
export function overview(visit, isInPlaceOfPuzzle) {
  const { contents, tally, signal } = visit;
  const heading = h("h1", { dir: "auto" }, contents.title || t("Puzzles"));
  const gone = isInPlaceOfPuzzle && h("p", { class: "notice" }, t("That puzzle is not in this set."));
  if (contents.puzzles.length === 0) {
    const empty = h("p", { class: "notice" }, t("This set has no puzzles just now."));
    return h("div", { class: "set" }, heading, empty);
  }
  const numbers = contents.puzzles.map(({ number }) => number);
  const score = h("label", { for: "score" });
  const meter = h("progress", { id: "score", max: numbers.length });
  const onward = h("a", { class: "button primary onward" });
  const [praise, finish] = [h("h2"), h("div", { class: "finish notice good" })];
  finish.append(praise, h("p", null, t("You have reached the end of this set.")));
  const restart = restartButton(tally);

  tally.watch(() => {
    const { solved, all, text } = scoreOf(visit);
    const next = nextUndone(visit);
    const isBegun = numbers.some((number) => stateOf(tally, number));
    [score.textContent, meter.value] = [text, solved];
    praise.textContent = solved === all ? t("All solved. Well done!") : t("All done");
    [finish.hidden, onward.hidden, restart.hidden] = [Boolean(next), !next, !isBegun];
    onward.href = `#${next}`;
    onward.textContent = isBegun ? t("Carry on") : t("Begin");
  }, signal);

  const keeping = tally.isKept
    ? t("Your ticks and your work are kept in this browser only.")
    : t("This browser cannot save your progress. It is lost if you close or reload the page.");
  return h(
    "div",
    { class: "set" },
    heading,
    gone,
    finish,
    h("div", { class: "set-score" }, h("div", null, score, meter), onward),
    h("ol", { class: "set-puzzles" }, contents.puzzles.map((entry) => tile(visit, entry))),
    h("footer", null, h("p", { class: tally.isKept ? "muted" : "notice" }, keeping), restart),
  );
}

function restartButton(tally) {
  const wording = {
    title: t("Start again?"),
    text: t("This clears every tick and all your work on this set."),
    decline: t("Not now"),
    agree: t("Start again"),
  };
  const restart = () => {
    tally.erase();
    location.reload();
  };
  const onclick = ({ currentTarget }) => askFirst(currentTarget.parentElement, wording, restart);
  return h("button", { onclick }, t("Start again"));
}

const stateOf = (tally, number) => tally.outcomeOf(number) ?? (tally.isBegun(number) && "begun");

function tile({ tally, signal }, { number, title, difficulty }) {
  const note = h("span", { class: "state" });
  const link = h(
    "a",
    { href: `#${number}` },
    h("span", { class: "number" }, number),
    h("strong", null, title),
    note,
  );
  tally.watch(() => {
    const state = stateOf(tally, number);
    link.dataset.state = state || "new";
    // The difficulties are in the catalogues already, for the puzzle's own screen.
    note.textContent = t(STATES[state] ?? difficulty);
  }, signal);
  return h("li", null, link);
}
