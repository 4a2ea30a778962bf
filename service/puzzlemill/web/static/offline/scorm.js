// The host of a SCORM package: a list of the set's puzzles, and one of them at a time to play.

import { fill, h } from "../dom.js";
import { t } from "../language.js";
import { Saved } from "../play/saved.js";
import { layOutPuzzle } from "../play/table.js";
import { readContents } from "./contents.js";
import { mark } from "./marking.js";
import { Reporter } from "./reporter.js";

/** @type {{identity: string, title: string, puzzles: {title: string, script: string}[]}} */
const set = readContents();
const total = set.puzzles.length;
const reporter = new Reporter(set, showWarnings);
const { progress } = reporter;

const bar = h("nav", { class: "set-bar" });
const warnings = h("div", { class: "set-warnings", role: "status" });
const stage = h("div", { class: "set-stage" });
/** Counts the screens asked for, so that a puzzle that loads late replaces no later one. */
let screens = 0;

const button = (text, onclick, style) => h("button", { class: style, onclick }, text);
const tally = () => t("{solved} of {all} solved", { solved: progress.solved.size, all: total });

/** The first unsolved puzzle from a place on, round to the one before it. */
function unsolvedFrom(first) {
  const places = set.puzzles.map((_, step) => (first + step) % total);
  return places.find((place) => !progress.solved.has(place));
}

function goOn() {
  const next = unsolvedFrom(progress.inHand + 1);
  if (next === undefined || next === progress.inHand) showList();
  else play(next);
}

async function play(place) {
  const screen = ++screens;
  const [puzzle, store] = await Promise.all([load(place), progress.storeFor(place)]);
  if (screen !== screens) return;
  if (!puzzle) return apologise(place);
  progress.inHand = place;
  const onward = h("div", { class: "set-onward" });

  function showStanding() {
    const isSolved = progress.solved.has(place);
    const where = t("Puzzle {number} of {all}", { number: place + 1, all: total });
    const onwardText = progress.solved.size < total ? t("Next puzzle") : t("Finish");
    fill(
      bar,
      button(t("All puzzles"), showList, "quiet"),
      h("p", null, h("b", null, where, isSolved && tick()), h("span", { class: "muted" }, tally())),
      button(t("Next"), goOn, "quiet"),
    );
    fill(onward, isSolved && button(onwardText, goOn, "primary"));
  }

  showStanding();
  scrollTo(0, 0);
  layOutPuzzle(stage, {
    question: puzzle.question,
    saved: new Saved(puzzle.question.id, store),
    mark: async (answer) => mark(puzzle, answer),
    extras: () => onward,
    onVerdict({ correct }) {
      if (!correct || progress.solved.has(place)) return;
      progress.solved.add(place);
      showStanding();
      onward.scrollIntoView({ block: "nearest" });
      // The board's last change is still being packed, and belongs in the same commit.
      progress.settled.then(() => reporter.save());
    },
  });
  reporter.save();
}

/** @returns {Promise<import("./contents.js").Playable | undefined>} Undefined if it fails. */
function load(place) {
  return new Promise((resolve) => {
    const settle = () => {
      script.remove();
      resolve(script.puzzle);
    };
    const script = h("script", { src: set.puzzles[place].script, onload: settle, onerror: settle });
    document.head.append(script);
  });
}

const tick = () => h("span", { class: "tick", role: "img", "aria-label": t("Solved") });

function showList() {
  const next = unsolvedFrom(progress.inHand ?? 0);
  const onward = progress.inHand === null ? t("Begin") : t("Carry on");
  const changed = t("This set has changed, so it starts afresh. Your score stands.");
  const gauge = h("progress", { max: total, value: progress.solved.size });
  const row = ({ title }, place) =>
    h(
      "li",
      null,
      button(
        [h("b", null, String(place + 1)), " ", title, progress.solved.has(place) && tick()],
        () => play(place),
      ),
    );
  showScreen(
    set.title,
    progress.isOfChangedSet && h("p", { class: "notice" }, changed),
    next === undefined && h("p", { class: "notice good" }, t("All solved. Well done!")),
    h("label", { class: "set-tally" }, tally(), gauge),
    h(
      "div",
      { class: "set-actions" },
      next !== undefined && button(onward, () => play(next), "primary"),
      reporter.canLeave && button(t("Save and leave"), leave),
    ),
    h("ol", { class: "set-list" }, set.puzzles.map(row)),
  );
}

function apologise(place) {
  showScreen(
    t("The puzzle could not be loaded"),
    h("p", { class: "notice bad", role: "alert" }, t("Check your connection.")),
    h(
      "div",
      { class: "set-actions" },
      button(t("Try again"), () => play(place), "primary"),
      button(t("All puzzles"), showList),
    ),
  );
}

async function leave() {
  if (!(await reporter.leave())) return;
  showScreen(set.title, h("p", null, tally()), h("p", null, t("You can close this window now.")));
}

/** Any screen but a puzzle's. */
function showScreen(title, ...content) {
  const heading = h("h1", { tabindex: -1, dir: "auto" }, title);
  screens++;
  fill(bar);
  fill(stage, h("div", { class: "set-screen" }, heading, content));
  scrollTo(0, 0);
  heading.focus({ preventScroll: true });
}

function showWarnings() {
  const texts = reporter.warnings;
  // Written again, the same warnings would be read aloud again.
  if (warnings.textContent === texts.join("")) return;
  fill(warnings, texts.map((text) => h("p", { class: "notice" }, text)));
}

document.querySelector(".masthead").append(bar);
fill(document.querySelector("main"), warnings, stage);
reporter.save();
showWarnings();
if (total === 0) showScreen(set.title, h("p", null, t("This set has no puzzles just now.")));
else if (total === 1) play(0);
else if (progress.inHand === null || progress.solved.size === total) showList();
else play(progress.inHand);
