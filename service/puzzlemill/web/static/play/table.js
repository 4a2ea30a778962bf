// The whole play screen for one puzzle. A host supplies the puzzle and the marking, so nothing here
// talks to a server, and the same screen serves a link, a shared set and a file played offline.

import { fill, h } from "../dom.js";
import { t, tn, tp, translatable } from "../language.js";
import { crosswordGame } from "./crossword-game.js";
import { graphMazeGame } from "./graph-game.js";
import { keeping } from "./keeping.js";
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
 * @property {() => void} [onChange] Called when the answer changes, and when the game ends.
 * @property {(game: Game) => HTMLElement | null} [extras] Shown under the board's controls.
 */

/**
 * @typedef {object} Table What a game is given.
 * @property {any} question
 * @property {import("./keeping.js").Progress} saved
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
 * @property {() => object} [standing] What a hint must know, where that is more than the answer.
 * @property {HTMLElement | null} [viewer] The 3D view.
 * @property {HTMLElement} [lists]
 * @property {() => void} [focus] Hand the keyboard back to the board.
 * @property {() => void} [begin] Called once all of these are in the document.
 */

/** @type {Map<string, (table: Table) => Game>} */
const GAMES = new Map([
  ["maze", (table) => (table.question.view.links ? graphMazeGame : mazeGame)(table)],
  ["snake", snakeGame],
  ["crossword", crosswordGame],
]);

const SURFACE_NAMES = {
  cylinder: () => tp("name", "cylinder"),
  mobius: () => tp("name", "Möbius strip"),
  torus: () => tp("name", "torus"),
  klein: () => tp("name", "Klein bottle"),
};
const DIFFICULTIES = {
  easy: translatable("easy"),
  medium: translatable("medium"),
  hard: translatable("hard"),
  expert: translatable("expert"),
};

/** The page plays one puzzle at a time, since its game listens to the whole keyboard. */
let playing = new AbortController();

/**
 * Fill a container with a puzzle to play. This ends the game that was laid out before.
 * @param {HTMLElement} container
 * @param {Host} host
 * @returns {Game}
 */
export function layOutPuzzle(container, host) {
  const { question } = host;
  const { progress: saved, warning } = keeping(question.id, host.saved);
  playing.abort();
  const { signal } = (playing = new AbortController());
  const marker = new Marker(host, signal);
  const play = GAMES.get(question.kind) ?? pictureGame;
  const game = play({ question, saved, marker, picture: host.picture, signal });
  const extras = host.extras?.(game);
  if (extras) marker.element.before(extras);
  marker.element.after(warning);
  // A button that is clicked would keep the focus, and the next Space would press it again. One
  // that is pressed by keyboard, with a `detail` of 0, rightly keeps it.
  const handBack = ({ detail, target }) => {
    const isButtonFocused = document.activeElement.matches("button:not(dialog *)");
    if (detail && target.closest("button") && isButtonFocused) game.focus?.();
  };
  container.addEventListener("click", handBack, { signal });
  fill(
    container,
    h(
      "header",
      { class: "heading" },
      h("h1", null, question.title),
      h("p", { class: "muted" }, summary(question)),
    ),
    question.retired &&
      h("p", { class: "notice" }, t("This puzzle has been withdrawn, but you can still play it.")),
    h(
      "div",
      { class: "table" },
      game.board,
      h(
        "div",
        { class: "beside" },
        game.viewer,
        game.lists,
        prose(t("Rules"), question.rules),
        prose(t("Controls"), game.help),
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
  const rings = view?.hub && tn("{count} ring", "{count} rings", view.rows);
  const size = view?.surface && (rings || `${view.rows} × ${view.cols}`);
  const level = difficulty in DIFFICULTIES && t(DIFFICULTIES[difficulty]);
  return [SURFACE_NAMES[view?.surface]?.(), size, level].filter(Boolean).join(" · ");
}
