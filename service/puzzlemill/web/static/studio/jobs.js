// The view that follows jobs. Cards are changed in place, so the focus and the scroll stay put.

import { get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { actionButton, announce, badge, emptyState, notice, warnings } from "./parts.js";
import { poll } from "./polling.js";
import { address } from "./router.js";
import { boardOf, counted, number, titled } from "./wording.js";

const PAGE = 20;
const BUSY_MS = 700;
const IDLE_MS = 4000;

const REJECTIONS = new Map([
  ["duplicate", "already in the bank"],
  ["wrong band", "of another difficulty"],
  ["budget", "too slow to solve"],
]);

/** What is known only of the jobs that were started here, by id. */
const started = new Map();

/**
 * Keep a new job's warnings for its card, and the place in its bank from which to browse.
 * @param {{id: number, stored: number, warnings: string[]}} job
 * @param {number} bankSize From before the job was asked for.
 */
export function noteStarted(job, bankSize) {
  started.set(job.id, { warnings: job.warnings, after: job.stored > 0 ? 0 : bankSize });
}

/** @type {import("./router.js").View} */
export async function jobsView({ bank, before }, signal) {
  const ask = () => get("/jobs", { bank, before, limit: PAGE });
  const first = await ask();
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
    for (const [id, card] of cards) {
      if (jobs.some((job) => job.id === id)) continue;
      card.element.remove();
      cards.delete(id);
    }
    jobs.forEach((job, index) => {
      if (!cards.has(job.id)) {
        cards.set(job.id, jobCard(job, () => polling.now()));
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

function jobCard({ id, kind, bank, difficulty, generator, params, seed }, refresh) {
  const title = h("h2", { id: `job-${id}`, tabindex: -1 }, `Job ${id}: ${titled(kind)}`);
  const [state, tally, rejections] = [h("span"), h("p"), h("p", { class: "muted" })];
  const [ending, failure] = [h("div"), h("div", { role: "alert" })];
  const bar = h("progress", { "aria-labelledby": title.id });
  const cancel = actionButton("Cancel", stop, { "aria-label": `Cancel job ${id}` });
  const puzzles = address("browse", { bank, kind, difficulty, after: started.get(id)?.after });
  const browse = h(
    "a",
    { class: "button", id: `browse-${id}`, href: puzzles },
    "Browse",
    h("span", { class: "visually-hidden" }, ` the bank of job ${id}`),
  );
  const design = [difficulty && titled(difficulty), boardOf(params), titled(generator)];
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
    warnings(started.get(id)?.warnings),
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

  function update(job) {
    const progress = `${number(job.stored)} of ${counted(job.count, "puzzle")}`;
    Object.assign(bar, { max: job.count, value: job.stored });
    write(tally, job.state === "queued" ? `${progress}. Waiting for its turn.` : progress);
    write(rejections, rejectionsOf(job));
    browse.hidden = job.stored === 0;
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

function rejectionsOf({ rejected }) {
  const reasons = Object.entries(rejected)
    .sort(([, some], [, others]) => others - some)
    .map(([reason, count]) => `${number(count)} ${REJECTIONS.get(reason) ?? `(${reason})`}`);
  return reasons.length ? `Rejected: ${reasons.join(", ")}` : "";
}
