// The page at /play/{id}: fetch the question, and lay out the game for its kind.

import { get } from "../api.js";
import { Surface } from "../boards/geometry.js";
import { fill, h } from "../dom.js";
import { crosswordGame } from "./crossword-game.js";
import { graphMazeGame } from "./graph-game.js";
import { Marker } from "./marker.js";
import { pictureGame } from "./picture-game.js";
import { mazeGame, snakeGame } from "./route-game.js";
import { Saved } from "./saved.js";

/**
 * @typedef {object} Table What a game is given.
 * @property {any} question
 * @property {{path: string, query: object}} address The puzzle's place in the API.
 * @property {Marker} marker
 * @property {Saved} saved
 */

/**
 * @typedef {object} Game What it gives back.
 * @property {HTMLElement} board With its controls.
 * @property {string[]} help How to work them.
 * @property {HTMLElement | null} [viewer] The 3D view.
 * @property {HTMLElement} [lists]
 * @property {() => void} [begin] Called once all of these are in the document.
 */

/** @type {Map<string, (table: Table) => Game>} */
const GAMES = new Map([
  ["maze", (table) => (table.question.view.links ? graphMazeGame : mazeGame)(table)],
  ["snake", snakeGame],
  ["crossword", crosswordGame],
]);

const main = document.querySelector("main");
const search = new URLSearchParams(location.search);
const lang = search.get("lang");
const address = {
  path: `/puzzles/${location.pathname.split("/").at(-1)}`,
  query: { bank: search.get("bank") },
};

function load() {
  get(`${address.path}/question`, { ...address.query, lang }).then(layOut, apologise);
}

function layOut(question) {
  const play = GAMES.get(question.kind) ?? pictureGame;
  const game = play({
    question,
    address,
    marker: new Marker(address),
    saved: new Saved(question.id),
  });
  document.title = `${question.title} · Puzzlemill`;
  fill(
    main,
    h(
      "header",
      { class: "heading" },
      h("h1", { lang }, question.title),
      h("p", { class: "muted" }, summary(question)),
    ),
    question.retired &&
      h("p", { class: "notice" }, "This puzzle has been withdrawn, but you can still play it."),
    h(
      "div",
      { class: "table" },
      game.board,
      h(
        "div",
        { class: "beside" },
        game.viewer,
        game.lists,
        prose("Rules", question.rules, lang),
        prose("Controls", game.help),
      ),
    ),
  );
  game.viewer?.introduce();
  game.begin?.();
}

function prose(heading, texts, language) {
  const paragraphs = texts.map((text) => h("p", { lang: language }, text));
  return h("section", { class: "prose" }, h("h2", null, heading), paragraphs);
}

function summary({ view, difficulty }) {
  const surface = view?.surface && new Surface(view);
  const size = surface && (view.hub ? `${view.rows} rings` : `${view.rows} × ${view.cols}`);
  const facts = [surface?.wrapsAcross && surface.title, size];
  return [...facts, difficulty].filter(Boolean).join(" · ");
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
