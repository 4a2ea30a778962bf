// The view of one stored puzzle.

import { get, post, send, urlOf } from "../api.js";
import { fill, h } from "../dom.js";
import { clueEditors } from "./clue-editor.js";
import { copyable } from "./copying.js";
import { offerExport } from "./exports.js";
import { loadLabels } from "./labels.js";
import { besides, leftOutWords } from "./left-out.js";
import { addressIn, listingIn } from "./listing.js";
import { neighbourLinks } from "./neighbours.js";
import { actionButton, badge, facts, notice, warnings } from "./parts.js";
import { recipeCard } from "./recipe.js";
import { confirmRetiring, WHAT_RETIRING_DOES } from "./retiring.js";
import { go } from "./router.js";
import { remember } from "./tab.js";
import { viewer } from "./viewer.js";
import { boardOf, number, titled } from "./wording.js";

/** How the last puzzle was shown, which Previous and Next keep. */
let manner = {};

/** @type {import("./router.js").View} */
export async function puzzleView(query, signal) {
  const path = `/puzzles/${encodeURIComponent(query.id)}`;
  const [record, question, notes, labelsOf] = await Promise.all([
    ...[path, `${path}/question`].map((each) => get(each, { bank: query.bank })),
    notesOn(path, query.bank),
    loadLabels(),
  ]);
  const { id, bank, kind, position, retired } = record;
  const listing = listingIn(bank, query);
  const neighbours = await neighbourLinks(listing, position);
  const title = `${titled(kind)} ${number(position)}`;
  const picture = urlOf(`${path}/question.svg`, { bank, bare: true });
  const solution = async () => (await send(`${path}/solution.svg`, { bank, bare: true })).text();
  if (!signal.aborted) remember("viewed", { from: addressIn("browse", listing), position });
  if (!document.querySelector("main .puzzle")) manner = {};
  const back = addressIn("browse", listing, { at: position });
  const only = { bank, where: [`position=${position}`], position };
  const download = () => offerExport(`Download ${title}`, only, signal);
  const retiredNotice = `This puzzle is retired. ${WHAT_RETIRING_DOES}`;
  const notices = [leftOutWords(notes.left_out), warnings(notes.warnings)];
  const editorFor = record.puzzle.placements && clueEditors(record, question);
  return h(
    "div",
    { class: "view" },
    h(
      "header",
      { class: "row spread" },
      h(
        "div",
        {},
        h("a", { class: "back", href: back }, "Back to ", h("bdi", {}, bank)),
        h("h1", {}, title),
        h("p", { class: "muted" }, `${boardOf(record.puzzle)} · `, h("code", {}, id)),
      ),
      h(
        "div",
        { class: "row" },
        h("a", { class: "button primary", href: playLink(record) }, "Play"),
        h("button", { onclick: download }, "Download…"),
      ),
    ),
    neighbours,
    retired && h("p", { class: "notice warning", id: "retired", tabindex: -1 }, retiredNotice),
    h(
      "div",
      { class: "puzzle" },
      h(
        "section",
        { class: "card stack" },
        h("h2", { class: "visually-hidden" }, "The puzzle"),
        viewer({ record, question, picture, solution, notices, editorFor }, manner),
        question.rules.map((paragraph) => h("p", { class: "muted" }, paragraph)),
      ),
      h(
        "div",
        { class: "stack" },
        shareCard(record),
        gradeCard(record, notes),
        recipeCard(record, notes, labelsOf(kind)),
        retirement(record, signal),
      ),
    ),
  );
}

/** With its job's warnings. A puzzle can be looked at without either. */
async function notesOn(path, bank) {
  try {
    const notes = await get(`${path}/notes`, { bank });
    const { warnings = [] } = await get(`/jobs/${notes.job}`);
    return { ...notes, warnings: besides(notes.left_out, warnings) };
  } catch (error) {
    if (error.isPassing) throw error;
    const warnings = [`Its warnings and left-out words could not be read. ${error.message}`];
    return { measures: {}, left_out: [], word_lists: [], warnings };
  }
}

function playLink({ id, bank }) {
  return new URL(`play/${id}?${new URLSearchParams({ bank })}`, document.baseURI).href;
}

function shareCard(record) {
  const hint = /^(localhost|127\..*|\[::1\])$/.test(location.hostname)
    ? "At this address, the link works only on this computer."
    : "Players need no token, and are not shown the solution.";
  const box = h("input", { readonly: true, value: playLink(record) });
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Share"),
    copyable({ name: "link", label: "Link to play it", hint }, box),
  );
}

function gradeCard({ grade, solution }, notes) {
  const measures = Object.entries({ score: grade.score, ...grade.metrics, ...notes.measures });
  return h(
    "section",
    { class: "card stack" },
    h("div", { class: "row spread" }, h("h2", {}, "Grade"), badge(grade.difficulty)),
    facts(measures.map(measure)),
    solution.moves &&
      h(
        "details",
        {},
        h("summary", {}, "The solution’s moves"),
        h("code", { class: "moves", tabindex: 0 }, solution.moves),
      ),
  );
}

/** A record holds no fractions, so it counts some measures in tenths. */
function measure([name, value]) {
  const whole = name.replace(/_tenths$/, "");
  return [titled(whole), number(whole === name ? value : value / 10)];
}

function retirement({ id, bank, retired }, signal) {
  const failure = h("div", { role: "alert" });

  async function change() {
    if (!retired && !(await confirmRetiring(1, signal))) return;
    try {
      await post(`/puzzles/${id}/${retired ? "unretire" : "retire"}`, undefined, { bank });
      if (!signal.aborted) go(location.hash, retired ? "retire" : "retired");
    } catch (error) {
      fill(failure, notice("bad", error.message));
    }
  }

  const label = retired ? "Bring this puzzle back" : "Retire this puzzle…";
  const button = actionButton(label, change, { id: "retire", class: !retired && "danger" });
  return h("div", { class: "stack tight" }, h("div", {}, button), failure);
}
