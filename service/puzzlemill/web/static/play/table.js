// The whole play screen for one puzzle. A host supplies the puzzle and the marking, so nothing here
// talks to a server, and the same screen serves a link, a shared set and a file played offline.

import { Surface } from "../boards/geometry.js";
import { fill, h } from "../dom.js";
import { crosswordGame } from "./crossword-game.js";
import { graphMazeGame } from "./graph-game.js";
import { Marker } from "./marker.js";
import { pictureGame } from "./picture-game.js";
import { mazeGame, snakeGame } from "./route-game.js";

/** @typedef {import("./marker.js").Verdict} Verdict */

/**
 * @typedef {object} Host
 * @property {any} question As the API gives it, worded in the page's language.
 * @property {import("./saved.js").Saved} saved
 * @property {(answer: unknown) => Promise<Verdict>} mark
 * @property {() => string} [picture] The address of the puzzle's picture.
 * @property {(verdict: Verdict) => void} [onVerdict] Called with each verdict that is shown.
 * @property {(game: Game) => HTMLElement | null} [extras] Shown under the board's controls.
 */

/**
 * @typedef {object} Table What a game is given.
 * @property {any} question
 * @property {import("./saved.js").Saved} saved
 * @property {Marker} marker
 * @property {Host["picture"]} picture
 * @property {AbortSignal} signal Aborted when another puzzle takes this one's place.
 */

/**
 * @typedef {object} Game What it gives back.
 * @property {HTMLElement} board With its controls.
 * @property {string[]} help How to work them.
 * @property {() => any} answer What Check would send now.
 * @property {(answer: any) => void} adopt Show that answer, as one step that Undo takes back.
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

/** The page plays one puzzle at a time, since its game listens to the whole keyboard. */
let playing = new AbortController();

/**
 * Fill a container with a puzzle to play. This ends the game that was laid out before.
 * @param {HTMLElement} container
 * @param {Host} host
 * @returns {Game}
 */
export function layOutPuzzle(container, host) {
  const { question, saved } = host;
  playing.abort();
  const { signal } = (playing = new AbortController());
  const marker = new Marker(host, signal);
  const play = GAMES.get(question.kind) ?? pictureGame;
  const game = play({ question, saved, marker, picture: host.picture, signal });
  const extras = host.extras?.(game);
  if (extras) marker.element.before(extras);
  fill(
    container,
    h(
      "header",
      { class: "heading" },
      h("h1", null, question.title),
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
        prose("Rules", question.rules),
        prose("Controls", game.help),
      ),
    ),
  );
  game.viewer?.introduce();
  game.begin?.();
  return game;
}

function prose(heading, texts) {
  const paragraphs = texts.map((text) => h("p", null, text));
  return h("section", { class: "prose" }, h("h2", null, heading), paragraphs);
}

function summary({ view, difficulty }) {
  const surface = view?.surface && new Surface(view);
  const size = surface && (view.hub ? `${view.rows} rings` : `${view.rows} × ${view.cols}`);
  const facts = [surface?.wrapsAcross && surface.title, size];
  return [...facts, difficulty].filter(Boolean).join(" · ");
}
