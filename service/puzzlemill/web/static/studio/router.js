// One view at a time, chosen by the address's fragment, such as `#/browse?bank=default`.

import { ApiError } from "../api.js";
import { fill, h } from "../dom.js";
import { emptyState } from "./parts.js";

/**
 * @callback View
 * @param {Record<string, string> & {where: string[]}} query Only `where` may be repeated.
 * @param {AbortSignal} signal Aborted when the user leaves.
 * @returns {Promise<HTMLElement>} With an `h1`, which also titles the tab. An element with
 *   `data-arrival` takes the focus in its place.
 */

const RETRY_MS = 3000;

const main = document.querySelector("main");

/** Where the user was in each entry of the history, for Back to return to. */
const places = new Map();

let visit = new AbortController();
let shownEntry = null;
let wantedFocus = null;

/**
 * @param {string} view
 * @param {Record<string, unknown>} [query] Empty values are left out, and a list repeats its name.
 * @returns {string}
 */
export function address(view, query = {}) {
  return `#/${view}${searchOf(query)}`;
}

/**
 * A query string with its `?`, or nothing.
 * @param {Record<string, unknown>} query
 * @returns {string}
 */
export function searchOf(query) {
  const pairs = Object.entries(query).flatMap(([name, all]) => [all].flat().map((v) => [name, v]));
  const search = String(new URLSearchParams(pairs.filter(([, value]) => value)));
  return search && `?${search}`;
}

/**
 * Go to an address.
 * @param {string} to
 * @param {string | null} [focus] The id of the element to go on from, if not the top of the view.
 */
export function go(to, focus = null) {
  wantedFocus = focus;
  if (location.hash === to) dispatchEvent(new Event("hashchange"));
  else location.hash = to;
}

/**
 * Go to an address in place of the present one, so that Back passes over this step.
 * @param {string} to
 * @param {string} focus
 */
export function goInstead(to, focus) {
  wantedFocus = focus;
  location.replace(to);
}

/**
 * Show the view that the address names, now and whenever it changes.
 * @param {Record<string, View>} views
 * @param {string} home
 */
export function route(views, home) {
  async function show() {
    const [, named, search] = /^#?\/?([^?]*)(.*)$/.exec(location.hash);
    const name = named || home;
    const view = Object.hasOwn(views, name) ? views[name] : nowhere;
    const focus = wantedFocus;
    const signal = leave();
    markInMenu(name);
    main.setAttribute("aria-busy", "true");
    const given = new URLSearchParams(search);
    const query = { ...Object.fromEntries(given), where: given.getAll("where") };
    const element = await open(view, query, signal);
    if (signal.aborted) return;
    main.removeAttribute("aria-busy");
    display(element);
    arrive(focus);
  }

  history.scrollRestoration = "manual";
  addEventListener("hashchange", show);
  show();
}

/** End the present visit, and give the signal of the next. */
function leave() {
  if (shownEntry) places.set(shownEntry, { top: scrollY, focus: document.activeElement?.id });
  shownEntry = wantedFocus = null;
  visit.abort();
  visit = new AbortController();
  return visit.signal;
}

/** The view, or why there is none. An outage is waited out. */
async function open(view, query, signal) {
  for (let isFirstTry = true; !signal.aborted; isFirstTry = false) {
    try {
      return await view(query, signal);
    } catch (error) {
      if (!(error instanceof ApiError)) reportError(error);
      if (!error.isPassing) return deadEnd("This cannot be shown", error.message);
      if (isFirstTry && !signal.aborted) {
        main.removeAttribute("aria-busy");
        display(emptyState("h1", "Waiting for the server", `${error.message} Trying again…`));
        arrive(null);
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function display(element) {
  fill(main, element);
  document.title = `${main.querySelector("h1").textContent} · Puzzlemill`;
}

function arrive(focus) {
  if (!history.state) history.replaceState({ entry: Math.random() }, "");
  shownEntry = history.state.entry;
  const arrival = focus ? null : main.querySelector("[data-arrival]");
  const place = focus ? null : places.get(shownEntry);
  if (arrival && arrival.id !== place?.focus) {
    arrival.focus({ preventScroll: true });
    return arrival.scrollIntoView({ block: "center" });
  }
  const id = focus ?? place?.focus;
  const heading = main.querySelector("h1");
  heading.tabIndex = -1;
  const target = (id && document.getElementById(id)) || heading;
  // On first loading, Tab should start from the menu.
  if (places.size) target.focus({ preventScroll: true });
  if (focus) target.scrollIntoView({ block: "nearest" });
  else scrollTo(0, place?.top ?? 0);
}

function markInMenu(name) {
  for (const link of document.querySelectorAll("[data-views]")) {
    link.ariaCurrent = link.dataset.views.split(" ").includes(name) ? "page" : null;
  }
}

async function nowhere() {
  return deadEnd("There is no such page", "The address may have been cut short.");
}

function deadEnd(title, text) {
  const onward = h("a", { class: "button", href: address("browse") }, "Browse the banks");
  return emptyState("h1", title, text, onward);
}
