// The view that follows jobs. Cards are changed in place, so the focus and the scroll stay put.

import { get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { loadLabels } from "./labels.js";
import { besides, leftOutWords } from "./left-out.js";
import { conditionIn } from "./listing.js";
import { noteSeen } from "./ordering.js";
import { actionButton, announce, badge, emptyState, notice, warnings } from "./parts.js";
import { poll } from "./polling.js";
import { address } from "./router.js";
import { boardOf, counted, number, titled } from "./wording.js";

const PAGE = 20;
const BUSY_MS = 700;
const IDLE_MS = 4000;
const WARNINGS_IN_SIGHT = 3;
const SIGNS = { ">=": "≥", "<=": "≤", "!=": "≠" };

const REJECTIONS = new Map([
  ["duplicate", "already in the bank"],
  ["wrong band", "of another difficulty"],
  ["budget", "too slow to solve"],
  ["filtered out", "outside the limits"],
  ["unplaced words", "with words left out"],
  ["not unique", "with more than one fill"],
]);

/** @type {import("./router.js").View} */
export async function jobsView({ bank, before }, signal) {
  const ask = () => get("/jobs", { bank, before, limit: PAGE });
  const [first, labelsOf] = await Promise.all([ask(), loadLabels()]);
  const cards = new Map();
  const list = h("ol", { class: "stack jobs" });
  const older = h("a", { class: "button" }, "Older jobs");
  const empty = emptyState(
    "h2",
    "No jobs yet",
    "A job fills a bank with puzzles of one design. You can follow it here.",
    h("a", { class: "button primary", href: address("make") }, "Make puzzles"),
  );

  function show({ jobs, next }) {
    noteSeen(jobs);
    for (const [id, card] of cards) {
      if (jobs.some((job) => job.id === id)) continue;
      card.element.remove();
      cards.delete(id);
    }
    jobs.forEach((job, index) => {
      if (!cards.has(job.id)) {
        cards.set(job.id, jobCard(job, labelsOf(job.kind), () => polling.now()));
        list.insertBefore(cards.get(job.id).element, list.children[index] ?? null);
      }
      cards.get(job.id).update(job);
    });
    empty.hidden = jobs.length > 0;
    older.hidden = next === null;
    older.href = address("jobs", { bank, before: next });
    return jobs.some(isOpen) ? BUSY_MS : IDLE_MS;
  }

  const polling = poll(signal, show(first), ask, show);
  const lede = "Jobs carry on when you close this page. A bank takes its jobs in order.";
  const newest = before && h("a", { class: "button", href: address("jobs", { bank }) }, "Newest");
  return h(
    "div",
    { class: "view narrow" },
    h(
      "header",
      {},
      h("h1", {}, bank ? ["Jobs of ", h("bdi", {}, bank)] : "Jobs"),
      h("p", { class: "muted" }, lede),
    ),
    empty,
    list,
    h("div", { class: "row" }, newest, older),
    polling.element,
  );
}

function isOpen({ state }) {
  return state === "queued" || state === "running";
}

/** A job counts as queued until its first results, which may have to wait for the compiler. */
function reasonForWaiting({ attempts }) {
  return attempts > 0
    ? "Waiting for its turn."
    : "Waiting for its turn, or compiling: the first job of a kind takes some seconds to start.";
}

function jobCard({ id, kind, bank, difficulty, generator, params, seed, where }, labels, refresh) {
  const title = h("h2", { id: `job-${id}`, tabindex: -1 }, `Job ${id}: ${titled(kind)}`);
  const [state, tally, rejections] = [h("span"), h("p"), h("p", { class: "muted" })];
  const [ending, failure] = [h("div"), h("div", { role: "alert" })];
  const bar = h("progress", { "aria-labelledby": title.id });
  const cancel = actionButton("Cancel", stop, { "aria-label": `Cancel job ${id}` });
  const puzzles = address("browse", { bank, where: `job=${id}` });
  const browse = h(
    "a",
    { class: "button", id: `browse-${id}`, href: puzzles },
    "Browse",
    h("span", { class: "visually-hidden" }, ` the puzzles of job ${id}`),
  );
  const design = [
    difficulty && titled(difficulty),
    boardOf(params),
    labels.choice("tiling", params.tiling),
    labels.generator(generator),
    ...where.map(limitOf),
  ];
  const warned = h("div", { class: "stack tight" });
  const leftOut = h("div", { class: "stack tight" });
  const shown = new Map();
  const element = h(
    "li",
    { class: "card stack tight job" },
    h("div", { class: "row spread" }, title, state),
    h(
      "p",
      { class: "muted" },
      `${design.filter(Boolean).join(" · ")} · Seed\u00a0${seed} · Bank\u00a0`,
      h("bdi", {}, bank),
    ),
    bar,
    h(
      "div",
      { class: "row spread" },
      h("div", {}, tally, rejections),
      h("div", { class: "row" }, cancel, browse),
    ),
    ending,
    warned,
    leftOut,
    failure,
  );

  async function stop() {
    fill(failure);
    try {
      update(await post(`/jobs/${id}/cancel`));
      refresh();
    } catch (error) {
      fill(failure, notice("bad", error.message));
    }
  }

  /** A part is drawn again only when its facts have changed. */
  function refill(part, contentOf, ...facts) {
    const text = JSON.stringify(facts);
    if (shown.get(part) !== text) fill(part, contentOf(...facts));
    shown.set(part, text);
  }

  function update(job) {
    const progress = `${number(job.stored)} of ${counted(job.count, "puzzle")}`;
    Object.assign(bar, { max: job.count, value: job.stored });
    write(tally, job.state === "queued" ? `${progress}. ${reasonForWaiting(job)}` : progress);
    write(rejections, rejectionsOf(job));
    browse.hidden = job.stored === 0;
    refill(warned, foldedWarnings, besides(job.left_out, job.warnings));
    refill(leftOut, leftOutWords, job.left_out, job.stored);
    if (element.dataset.tone === job.state) return;
    if (element.dataset.tone) announce(`Job ${id} is ${job.state}, with ${progress}.`);
    element.dataset.tone = job.state;
    fill(state, badge(job.state));
    const tone = job.state === "failed" ? "bad" : "warning";
    fill(ending, job.reason && notice(tone, job.reason));
    if (!isOpen(job) && document.activeElement === cancel) title.focus({ preventScroll: true });
    cancel.hidden = !isOpen(job);
  }

  return { element, update };
}

/** Text that has not changed is left alone, and so stays selected. */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A condition such as `wrong_turns>=8` as "Wrong turns ≥ 8". */
function limitOf(condition) {
  const { field, operator, values } = conditionIn(condition);
  return `${titled(field)}\u00a0${SIGNS[operator] ?? operator}\u00a0${values.join(", ")}`;
}

function foldedWarnings(sentences) {
  if (sentences.length <= WARNINGS_IN_SIGHT + 1) return warnings(sentences);
  const rest = sentences.slice(WARNINGS_IN_SIGHT);
  const summary = h("summary", {}, counted(rest.length, "more warning"));
  const folded = h("details", {}, summary, h("div", { class: "stack tight" }, warnings(rest)));
  return [warnings(sentences.slice(0, WARNINGS_IN_SIGHT)), folded];
}

function rejectionsOf({ rejected }) {
  const reasons = Object.entries(rejected)
    .sort(([, some], [, others]) => others - some)
    .map(([reason, count]) => `${number(count)} ${REJECTIONS.get(reason) ?? `(${reason})`}`);
  return reasons.length ? `Rejected: ${reasons.join(", ")}` : "";
}
