// A sample of what the form would make. An edit gives up the request that is in flight.

import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { besides, leftOutWords } from "./left-out.js";
import { randomSeed } from "./ordering.js";
import { Unfinished } from "./own-lists.js";
import { badge, notice, warnings } from "./parts.js";
import { sourceOf, viewer } from "./viewer.js";
import { boardOf, complaint, titled } from "./wording.js";

const PAUSE_MS = 300;
const RETRY_MS = 3000;

/**
 * @typedef {object} Form
 * @property {() => object} request
 * @property {(params: object) => void} settled Takes every parameter, as the server chose it.
 * @property {(error: import("../api.js").ApiError) => void} refused
 */

/**
 * @param {AbortSignal} signal
 * @param {Form} form
 * @returns {{element: HTMLElement, update: () => void, restart: () => void}} `update` is for each
 *   edit, and `restart` for a form that was built anew.
 */
export function livePreview(signal, form) {
  const status = h("div", { class: "stack tight", role: "status" });
  const stage = h("div", { class: "stage" }, h("div", { class: "sheet blank" }));
  const another = h("button", { type: "button", class: "quiet", onclick: restart }, "Show another");
  const element = h(
    "section",
    { class: "card stack preview", "aria-labelledby": "preview-title" },
    h("div", { class: "row spread" }, h("h2", { id: "preview-title" }, "Preview"), another),
    status,
    stage,
  );
  const manner = {};
  let seed = null;
  let edited = new AbortController();
  let timer = null;
  signal.addEventListener("abort", () => edited.abort());

  function schedule(delay) {
    edited.abort();
    edited = new AbortController();
    stage.ariaBusy = "true";
    clearTimeout(timer);
    timer = setTimeout(refresh, delay);
  }

  function restart() {
    seed = randomSeed();
    schedule(0);
  }

  async function refresh() {
    if (signal.aborted) return;
    const outdated = edited.signal;
    const { sample, error } = await ask(outdated);
    if (outdated.aborted) return;
    stage.ariaBusy = null;
    if (sample) show(sample);
    else explain(error);
  }

  async function ask(outdated) {
    try {
      const request = form.request();
      another.hidden = request.seed !== undefined;
      const seeded = { ...request, seed: request.seed ?? seed };
      return { sample: await post("/preview", seeded, {}, outdated) };
    } catch (error) {
      return { error };
    }
  }

  function present(content) {
    const hadFocus = stage.contains(document.activeElement);
    fill(stage, content);
    if (hadFocus) (stage.querySelector("input") ?? another).focus({ preventScroll: true });
  }

  function show({ params, record, question, picture, reason, ...sample }) {
    form.settled(params);
    if (!record) {
      present(blank("There is no preview, but you can still start the job."));
      fill(status, notice("", reason), warnings(sample.warnings));
      return;
    }
    const solution = async () => sample.solution_picture;
    present(viewer({ record, question, picture: sourceOf(picture), solution }, manner));
    const summary = `${titled(record.kind)} · ${boardOf(record.puzzle)} `;
    const caption = h("p", { class: "row muted" }, summary, badge(record.grade.difficulty));
    const lacking = sample.left_out;
    fill(status, caption, warnings(besides(lacking, sample.warnings)), leftOutWords(lacking));
  }

  function explain(error) {
    if (error instanceof Unfinished) {
      present(blank(error.message));
      fill(status);
      return;
    }
    form.refused(error);
    present(blank("No preview"));
    fill(status, notice("bad", complaint(error)));
    if (error.isPassing) timer = setTimeout(refresh, RETRY_MS);
  }

  return { element, update: () => schedule(PAUSE_MS), restart };
}

function blank(text) {
  return h("p", { class: "sheet blank" }, text);
}
