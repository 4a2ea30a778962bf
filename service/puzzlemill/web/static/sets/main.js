// The page at /s/{secret}: a set's list of puzzles, or the one that the address's #number names.

import { get, post, urlOf } from "../api.js";
import { fill, h } from "../dom.js";
import { offerLanguages } from "../language-choice.js";
import { language, t } from "../language.js";
import { inPlayersWords } from "../play/failures.js";
import { layOutPuzzle } from "../play/table.js";
import { helpButtons } from "./help.js";
import { overview } from "./overview.js";
import { onwardLink, puzzleBar } from "./steps.js";
import { Tally } from "./tally.js";

/**
 * @typedef {object} Entry One of a set's puzzles.
 * @property {number} number
 * @property {string} title
 * @property {string} difficulty
 * @property {string[]} hints
 */

/** @typedef {{title: string, answers: boolean, puzzles: Entry[]}} Contents */

/**
 * @typedef {object} Visit What every part of a screen is given.
 * @property {Contents} contents
 * @property {Tally} tally
 * @property {AbortSignal} signal Aborted when the screen is left.
 */

const main = document.querySelector("main");
const secret = location.pathname.split("/").at(-1).toLowerCase();
const path = `/shared/${secret}`;
const tally = new Tally(secret);

let shown = new AbortController();

/** The set is fetched for every screen, so that a withdrawal or a retirement shows at once. */
async function prepare(lang) {
  const hash = location.hash;
  const contents = await get(path, { lang });
  const entry = contents.puzzles.find(({ number }) => `#${number}` === hash);
  const question = entry && (await get(`${path}/${entry.number}/question`, { lang }));
  return () => {
    if (hash !== location.hash || lang !== language()) return;
    const visit = { contents, tally, signal: leave() };
    if (entry) play(visit, entry, question);
    else display(overview(visit, /^#\d+$/.test(hash)));
  };
}

async function load() {
  const [hash, lang] = [location.hash, language()];
  leave();
  fill(main, h("p", { class: "muted", role: "status" }, t("Loading…")));
  const show = await prepare(lang).catch((error) => () => apologise(error));
  if (hash === location.hash && lang === language()) show();
}

/** End the present screen, and give the signal of the next. */
function leave() {
  shown.abort();
  shown = new AbortController();
  return shown.signal;
}

function play(visit, entry, asked) {
  const { number } = entry;
  const own = `${path}/${number}`;
  const question = { ...asked, id: tally.idOf(number), title: `${number}. ${asked.title}` };
  const unlessClosed = (request) =>
    request.catch((error) => {
      if (isClosed(error) && !visit.signal.aborted) apologise(error);
      throw error;
    });
  const source = {
    hint: (request) => unlessClosed(post(`${own}/hint`, request)),
    answer: () => unlessClosed(get(`${own}/answer`)),
  };
  let help = null;
  document.title = [question.title, visit.contents.title, "Puzzlemill"].filter(Boolean).join(" · ");
  scrollTo(0, 0);
  layOutPuzzle(main, {
    question,
    saved: tally.savedGame(number),
    async mark(answer) {
      const verdict = await unlessClosed(post(`${own}/check`, { answer }, { lang: language() }));
      // Here and not in `onVerdict`, so that it counts even if the pupil has gone on meanwhile.
      if (verdict.correct) tally.record(number, "solved");
      return verdict;
    },
    picture: () => urlOf(`${own}/question.svg`, { lang: language() }),
    extras(game) {
      help = helpButtons(visit, entry, game, source);
      return h("div", { class: "set-extras" }, help.elements, onwardLink(visit, number));
    },
    onChange: () => help?.dropRemark(),
  });
  main.prepend(puzzleBar(visit, number));
}

function display(screen) {
  fill(main, screen);
  const heading = main.querySelector("h1");
  document.title = `${heading.textContent} · Puzzlemill`;
  scrollTo(0, 0);
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

const isClosed = (error) => error.field === "secret";

function apologise(error) {
  leave();
  const advice = t(
    "Whoever shared these puzzles has withdrawn them, or the link is not complete. Ask them for " +
      "a new link.",
  );
  const parts = isClosed(error)
    ? [h("h1", null, t("This set is closed")), h("p", { class: "notice" }, advice)]
    : [
        h("h1", null, t("The puzzle could not be loaded")),
        h("p", { class: "notice bad", role: "alert" }, inPlayersWords(error)),
        h("button", { class: "primary", onclick: load }, t("Try again")),
        location.hash && h("a", { href: "#" }, t("All puzzles")),
      ];
  display(h("div", { class: "apology" }, parts));
}

// A game in play is replaced only once its question has come in the other language.
await offerLanguages(async (lang) => (main.querySelector(".game") ? prepare(lang) : load));
addEventListener("hashchange", load);
load();
