// The view of one stored puzzle.

import { get, post, send, urlOf } from "../api.js";
import { fill, h } from "../dom.js";
import { copyable } from "./copying.js";
import { offerExport } from "./exports.js";
import { actionButton, badge, facts, notice, openDialog } from "./parts.js";
import { recipeCard } from "./recipe.js";
import { address, go } from "./router.js";
import { recall } from "./tab.js";
import { viewer } from "./viewer.js";
import { boardOf, number, titled } from "./wording.js";

const RETIREMENT = "It keeps its number, but every download except Records leaves it out.";

/** @type {import("./router.js").View} */
export async function puzzleView(query, signal) {
  const path = `/puzzles/${encodeURIComponent(query.id)}`;
  const [record, question] = await Promise.all(
    [path, `${path}/question`].map((each) => get(each, { bank: query.bank })),
  );
  const { id, bank, kind, position, retired } = record;
  const title = `${titled(kind)} ${number(position)}`;
  const picture = urlOf(`${path}/question.svg`, { bank, bare: true });
  const solution = async () => (await send(`${path}/solution.svg`, { bank, bare: true })).text();
  const browsing = recall("browsing");
  const back = browsing?.bank === bank ? browsing.address : address("browse", { bank });
  const download = () => offerExport(`Download ${title}`, { bank, position }, signal);
  const withdrawn = `This puzzle is retired. ${RETIREMENT}`;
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
    retired && h("p", { class: "notice warning", id: "retired", tabindex: -1 }, withdrawn),
    h(
      "div",
      { class: "puzzle" },
      h(
        "section",
        { class: "card stack" },
        h("h2", { class: "visually-hidden" }, "The puzzle"),
        viewer({ record, question, picture, solution }),
        question.rules.map((paragraph) => h("p", { class: "muted" }, paragraph)),
      ),
      h(
        "div",
        { class: "stack" },
        shareCard(record),
        gradeCard(record),
        recipeCard(record),
        !retired && retirement(record, signal),
      ),
    ),
  );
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

function gradeCard({ grade, solution }) {
  const measures = Object.entries({ score: grade.score, ...grade.metrics });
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

function retirement({ id, bank }, signal) {
  const failure = h("div", { role: "alert" });

  async function retire() {
    const question = h(
      "form",
      { class: "stack", method: "dialog" },
      h("p", {}, `${RETIREMENT} This cannot be undone.`),
      h(
        "div",
        { class: "row" },
        h("button", {}, "Keep it"),
        h("button", { class: "danger", value: "retire" }, "Retire it"),
      ),
    );
    if ((await openDialog("Retire this puzzle?", question, signal)) !== "retire") return;
    try {
      await post(`/puzzles/${id}/retire`, undefined, { bank });
      if (!signal.aborted) go(location.hash, "retired");
    } catch (error) {
      fill(failure, notice("bad", error.message));
    }
  }

  const button = actionButton("Retire this puzzle…", retire, { class: "danger" });
  return h("div", { class: "stack tight" }, h("div", {}, button), failure);
}
