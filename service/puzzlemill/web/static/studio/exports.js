// The dialog that downloads puzzles in any format. The server plans each download first, so the
// button gives the count that the file will hold.

import { brokenOff, get, post, send } from "../api.js";
import { fill, h } from "../dom.js";
import { pathOf } from "./banks.js";
import { Extent } from "./download-extent.js";
import { clearErrors, showError } from "./fields.js";
import { formatChoice, optionFields } from "./format-fields.js";
import { closeButton, notice, oneAtATime, openDialog, warnings } from "./parts.js";
import { save } from "./saving.js";
import { recall, remember } from "./tab.js";
import { counted, number } from "./wording.js";

const TYPING_MS = 300;

/**
 * @typedef {import("./listing.js").Listing & {position?: number, identity?: string}} Scope
 *   `position` is for one puzzle alone. With the bank's `identity`, downloads are remembered.
 */

/**
 * @typedef {object} Plan
 * @property {number} count
 * @property {boolean} is_exact
 * @property {{reason: string, count: number, positions: number[][]}[]} left_out
 * @property {number | null} first
 * @property {number | null} last
 * @property {number} passed
 * @property {number} remaining
 * @property {number} size
 * @property {object | null} body
 */

/**
 * @param {string} title
 * @param {Scope} scope
 * @param {AbortSignal} signal
 */
export async function offerExport(title, scope, signal) {
  const closed = new AbortController();
  const content = h("div", {}, h("p", { class: "muted" }, "Loading…"));
  const closing = openDialog(title, content, signal);
  get("/formats").then(
    (declared) => {
      if (closed.signal.aborted) return;
      fill(content, exportForm(declared, scope, closed.signal));
      content.querySelector("input:checked").focus();
    },
    (error) => {
      fill(content, h("div", { class: "stack" }, notice("bad", error.message), closeButton("Close")));
    },
  );
  await closing;
  closed.abort();
}

function exportForm({ formats: declared, book }, scope, closed) {
  const formats = scope.position ? declared : [...declared, book];
  const named = (name) => formats.find((format) => format.name === name);
  const [options, extent] = [optionFields(), new Extent(scope)];
  const forecast = h("div", { class: "stack tight", role: "status" });
  const outcome = h("div", { class: "stack tight", role: "status" });
  const submit = h("button", { class: "primary" });
  const reveal = () => forecast.scrollIntoView({ block: "center" });
  const lacking = h("button", { type: "button", class: "quiet", hidden: true, onclick: reveal });
  let format = named(recall("format")) ?? named("pdf");
  let planning = new AbortController();
  /** @type {Promise<Plan | null>} Null if it failed, or another took its place. */
  let planned;

  function choose(chosen) {
    remember("format", (format = chosen).name);
    options.suit(format);
    extent.suit(format);
    fill(outcome);
  }

  function replan(delay = 0) {
    planning.abort();
    const { signal } = (planning = new AbortController());
    submit.textContent = "Counting…";
    forecast.ariaBusy = "true";
    lacking.hidden = true;
    planned = new Promise((resolve) => setTimeout(resolve, delay)).then(() => plan(signal));
  }

  async function plan(signal) {
    const request = { ...extent.request(), format: format.name, options: options.values() };
    const answer = await post(`${pathOf(scope.bank)}/plan`, request, {}, signal).catch((e) => e);
    if (signal.aborted) return null;
    forecast.ariaBusy = null;
    clearErrors(form);
    if (answer instanceof Error) {
      submit.textContent = "Try again";
      fill(forecast, !showError(form, answer) && notice("bad", answer.message));
      return null;
    }
    submit.textContent = labelFor(answer);
    fill(forecast, forecastOf(answer, extent));
    const omitted = answer.left_out.reduce((sum, { count }) => sum + count, 0);
    [lacking.textContent, lacking.hidden] = [`${number(omitted)} left out`, omitted === 0];
    return answer;
  }

  async function act() {
    const [awaited, isCounted] = [planned, !forecast.ariaBusy];
    const plan = await awaited;
    if (awaited !== planned) return;
    if (plan?.body) return download(plan);
    form.querySelector("[aria-invalid]")?.focus();
    // Pressed before the count was shown, the button promised no more than a download.
    if (!isCounted) return;
    if (plan?.remaining) extent.passOver(plan);
    replan();
  }

  async function download(plan) {
    fill(outcome, notice("", "Preparing your download. Many puzzles can take some minutes."));
    const [start, suffix, arrived] = [extent.start, extent.suffixFor(plan), extent.expect(plan)];
    const taken = format;
    try {
      const route = `${pathOf(scope.bank)}/${format === book ? "book" : "export"}`;
      const { file, told } = await fetchFile(route, plan.body, closed);
      const served = taken === book ? `${scope.bank}-${told.name}` : told.name;
      const name = served.replace(/\.[^.]*$/, (ending) => suffix + ending);
      if (told.exported > 0) save(file, name);
      arrived();
      const hasMoved = taken === format && extent.start !== start;
      fill(outcome, summaryOf({ ...told, name }, plan), warnings(told.warnings));
      if (hasMoved) {
        outcome.append(...leftOutOf(plan), h("div", {}, again(start)));
        replan();
      }
    } catch (error) {
      if (closed.aborted) return;
      const control = showError(form, error);
      fill(outcome, !control && notice("bad", error.message));
      control?.focus();
    }
    outcome.scrollIntoView({ block: "nearest" });
  }

  function again(start) {
    function onclick() {
      extent.start = start;
      fill(outcome);
      replan();
      submit.focus();
    }
    return h("button", { type: "button", class: "quiet", onclick }, "Choose those puzzles again");
  }

  const form = h(
    "form",
    { class: "stack export", onsubmit: oneAtATime(submit, act), oninput: () => replan(TYPING_MS) },
    formatChoice(formats, format, choose),
    options.element,
    h("div", { class: "stack contents" }, extent.element, outcome, forecast),
    h("div", { class: "row" }, submit, closeButton("Close"), lacking),
  );
  closed.addEventListener("abort", () => planning.abort());
  choose(format);
  replan();
  return form;
}

function labelFor({ count, is_exact: isExact, remaining }) {
  if (count > 0) return `Download ${isExact ? "" : "up to "}${counted(count, "puzzle")}`;
  return remaining > 0 ? "Go on to the next part" : "Look again";
}

function forecastOf(plan, extent) {
  const part = extent.describe(plan);
  const isAllTaken = plan.last === null && extent.isUnderWay;
  const nothing = isAllTaken
    ? "Nothing is new since the last download."
    : `Nothing ${part ? "in this part " : ""}can be downloaded in this format.`;
  return [part && h("p", {}, part), plan.count === 0 && notice("", nothing), leftOutOf(plan)];
}

function leftOutOf(plan) {
  return plan.left_out.map(({ reason, count, positions }) => {
    const runs = positions.map(([first, last]) => (first === last ? first : `${first}–${last}`));
    const numbers = `${count === 1 ? "Number" : "Numbers"} ${runs.join(", ")}`;
    return h(
      "div",
      { class: "notice warning" },
      h("p", {}, h("strong", {}, `${number(count)} left out. `), reason),
      h("p", { class: "numbers", tabindex: runs.length > 10 ? 0 : null }, numbers),
    );
  });
}

async function fetchFile(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(body), signal };
  const response = await send(route, {}, request);
  return { told: reportIn(response.headers), file: await response.blob().catch(brokenOff) };
}

function reportIn(headers) {
  const told = (name) => JSON.parse(headers.get(`Puzzlemill-${name}`));
  const disposition = headers.get("Content-Disposition") ?? "";
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1];
  return {
    name: encoded ? decodeURIComponent(encoded) : /filename="([^"]+)"/.exec(disposition)?.[1],
    exported: told("Exported") ?? told("Puzzles"),
    warnings: told("Warnings") ?? [],
  };
}

function summaryOf({ name, exported }, { count }) {
  if (exported === 0) return notice("bad", "There was nothing to download.");
  const lacking = counted(count - exported, "puzzle");
  const left = exported < count && ` It lacks ${lacking}, retired meanwhile or named below.`;
  return notice("good", `Downloaded ${counted(exported, "puzzle")} as ${name}.`, left);
}
