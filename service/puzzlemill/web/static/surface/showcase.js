// A puzzle on its surface, to be looked at rather than played.

import { Crossword } from "../boards/crossword.js";
import { centre } from "../boards/geometry.js";
import { GraphMaze } from "../boards/graph-maze.js";
import { GraphSheet } from "../boards/graph-sheet.js";
import { Maze } from "../boards/maze.js";
import { lineage, walk } from "../boards/route.js";
import { Snake } from "../boards/snake.js";
import { h } from "../dom.js";
import { SurfaceViewer } from "./viewer.js";

const mazeOf = (view) => (view.links ? new GraphSheet(new GraphMaze(view), view) : new Maze(view));

const SHOWS = new Map([
  ["maze", (view, record) => showRoute(mazeOf(view), record)],
  ["snake", (view, record) => showRoute(new Snake(view), record)],
  ["crossword", (view, record) => showWords(new Crossword(view), record)],
]);

/**
 * The puzzle turning in 3D, with its solution if there is a `record`. The element frees what it
 * holds when it leaves the document.
 * @param {{kind: string, view: any, record?: any}} puzzle
 * @returns {HTMLElement | null} Null for the plane, or a kind that has no 3D view.
 */
export function showcase({ kind, view, record }) {
  if (!SHOWS.has(kind) || view.surface === "plane") return null;
  if (view.links && !view.outlines) return null;
  return h("div", { class: "showcase" }, SHOWS.get(kind)(view, record));
}

function showRoute(course, record) {
  const viewer = new SurfaceViewer(course);
  const end = walk(course, course.start, record?.solution.moves ?? "");
  const positions = lineage(end, end.made + 1).reverse();
  const key = end.made ? positions.map(({ cell }) => cell) : undefined;
  const count = h("span", { "aria-hidden": true });
  const goTo = (made) => {
    count.textContent = `${made} of ${end.made}`;
    viewer.show(course.figures(positions[made], key));
    viewer.face(centre(positions[made].cell));
  };
  goTo(0);
  const slider = h("input", {
    type: "range",
    max: end.made,
    value: 0,
    oninput: () => goTo(slider.valueAsNumber),
  });
  return [viewer, key && h("label", null, "Move", slider, count)];
}

function showWords(crossword, record) {
  const viewer = new SurfaceViewer(crossword);
  const { entries } = crossword;
  const letterAt = (cell) => record?.puzzle.grid[cell[0]][cell[1]] ?? crossword.given(cell);
  const choose = (entry) => {
    viewer.show(crossword.figures(letterAt, entry));
    viewer.face(crossword.focus(entry), true);
  };
  const first = entries.find(({ gates }) => gates.length) ?? entries[0];
  choose(first);
  const options = entries.map((entry) => {
    const word = record ? entry.cells.map(letterAt).join("") : entry.clue;
    const text = [entry.name, word, entry.gates.length && "over the seam"].filter(Boolean);
    return h("option", { selected: entry === first }, text.join(" · "));
  });
  const chooser = h("select", { onchange: () => choose(entries[chooser.selectedIndex]) }, options);
  return [viewer, h("label", null, "Word", chooser)];
}
