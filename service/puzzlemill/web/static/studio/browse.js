// The view of a bank: filters, a chart and a page of thumbnails.

import { get, urlOf } from "../api.js";
import { fill, h } from "../dom.js";
import { bankMenu, usualBank } from "./banks.js";
import { difficultyChart } from "./chart.js";
import { offerExport } from "./exports.js";
import { filterControls, labelOf, orderControls } from "./filters.js";
import { addressIn, askAbout, conditionIn, listingIn } from "./listing.js";
import { pager } from "./pager.js";
import { announce, badge, emptyState, notice, warnings } from "./parts.js";
import { poll } from "./polling.js";
import { address, go } from "./router.js";
import { recall, remember } from "./tab.js";
import { ticking } from "./ticking.js";
import { boardOf, counted, number, titled } from "./wording.js";

const FILLING_MS = 2000;
const NO_TOTALS = { puzzles: 0, kinds: {}, unfinished: 0 };

/** @type {import("./router.js").View} */
export async function browseView(query, signal) {
  const [listed, { fields }] = await Promise.all([get("/banks"), get("/fields")]);
  if (!listed.banks.length) return noBanks();
  const bank = query.bank ?? usualBank(listed);
  const asked = listingIn(bank, query);
  const at = returningTo(asked) ?? query.at;

  // The totals are read first, so that once they say the bank is finished, the page is whole.
  async function ask(all, place) {
    const page = await askAbout("browse", asked, place);
    return { totals: all.find(({ name }) => name === bank) ?? NO_TOTALS, page };
  }

  let state = await ask(listed.banks, { page: query.page, at });
  if (signal.aborted) return h("div");
  const listing = { bank, where: state.page.where, order: state.page.order };
  const here = addressIn("browse", listing, { page: state.page.page > 1 && state.page.page });
  history.replaceState(history.state, "", here);
  remember("bank", bank);
  remember("viewed", null);
  const [size, chart, filling] = [h("p", { class: "muted" }), h("div"), h("div")];
  const heading = h("h2", { id: "results", tabindex: -1 });
  const grid = h("ol", { class: "thumbnails", "aria-labelledby": heading.id });
  const [empty, damage] = [h("div"), h("div", { class: "stack tight" })];
  const pages = pager(listing);
  const ticks = ticking(listing, state.page.identity, edited, signal);
  const actions = h(
    "div",
    { class: "row" },
    ticks.shareAll,
    h("button", { class: "primary", onclick: exportAll }, "Download all…"),
  );
  const report = recall("edited");
  remember("edited", null);
  const items = new Map();

  function exportAll() {
    const { identity } = state.page;
    offerExport(`Download from ${heading.textContent}`, { ...listing, identity }, signal);
  }

  function edited(told) {
    remember("edited", told);
    announce(told);
    go(here, "edited");
  }

  // Thumbnails that stay are not made again, so they keep their pictures and the focus.
  function showThumbnails(puzzles) {
    const wanted = puzzles.map((puzzle) => {
      const key = `${puzzle.id} ${puzzle.retired}`;
      if (!items.has(key)) items.set(key, thumbnail(puzzle, listing, ticks));
      return items.get(key);
    });
    for (const [key, item] of items) {
      if (wanted.includes(item)) continue;
      items.delete(key);
      item.remove();
    }
    wanted.forEach((item, index) => {
      if (grid.children[index] !== item) grid.insertBefore(item, grid.children[index] ?? null);
    });
  }

  function show(fresh) {
    // The bank has its first puzzle, or is another of the same name: ticks and filters start over.
    if (fresh.page.identity !== state.page.identity) {
      go(here);
      return null;
    }
    const { totals, page } = (state = fresh);
    size.textContent = `A bank of ${counted(totals.puzzles, "puzzle")}`;
    fill(chart, chartOf(listing, page.difficulties));
    const isFilling = totals.unfinished > 0;
    if (isFilling !== filling.hasChildNodes()) fill(filling, isFilling && stillFilling(bank));
    const isFiltered = listing.where.length > 0;
    heading.textContent = counted(page.matching, isFiltered ? "matching puzzle" : "puzzle");
    const isEmpty = (actions.hidden = page.matching === 0);
    showThumbnails(page.puzzles);
    fill(damage, warnings(page.warnings));
    if (isEmpty !== empty.hasChildNodes()) fill(empty, isEmpty && nothingHere(listing));
    pages.update(page, totals.puzzles);
    ticks.update(page);
    return isFilling ? FILLING_MS : null;
  }

  const delay = show(state);
  if (at) markArrival(grid, heading, state.page.puzzles, Number(at));
  const kinds = Object.keys(state.totals.kinds);
  const ofTheseKinds = fields.filter((each) => each.kinds.some((kind) => kinds.includes(kind)));
  const offered = ofTheseKinds.length ? ofTheseKinds : fields;
  const askAgain = async () => ask((await get("/banks")).banks, { page: state.page.page });
  return h(
    "div",
    { class: "view" },
    h(
      "header",
      { class: "row spread" },
      h("div", {}, h("h1", {}, h("bdi", {}, bank)), size),
      bankMenu("browse", listed, bank),
    ),
    filling,
    h("div", { class: "card overview" }, filterControls(listing, offered, kinds), chart),
    report && h("p", { class: "notice good", id: "edited", tabindex: -1 }, report),
    h("div", { class: "row spread" }, h("div", {}, heading, pages.summary), actions),
    h("div", { class: "row spread toolbar" }, ticks.controls, orderControls(listing, offered)),
    damage,
    empty,
    grid,
    pages.element,
    ticks.bar,
    delay !== null && poll(signal, delay, askAgain, show).element,
  );
}

/** After Back, the position of the puzzle that was last looked at, which Next may have changed. */
function returningTo(listing) {
  const viewed = recall("viewed");
  const isReturning = history.state && viewed?.from === addressIn("browse", listing);
  return isReturning ? viewed.position : null;
}

function markArrival(grid, heading, puzzles, position) {
  const index = puzzles.findIndex((puzzle) => puzzle.position === position);
  (grid.children[index]?.querySelector("a") ?? heading).toggleAttribute("data-arrival");
}

function chartOf({ where }, counts) {
  const conditions = where.map(conditionIn);
  const chosen = conditions.find((each) => each.field === "difficulty" && each.operator === "=");
  const isFiltered = conditions.some((each) => each.field !== "difficulty");
  const caption = `${isFiltered ? "Matching" : "All"} puzzles by difficulty`;
  return difficultyChart(caption, counts, chosen?.values.length === 1 ? chosen.values[0] : null);
}

function thumbnail(puzzle, listing, ticks) {
  const { id, kind, position, retired, difficulty } = puzzle;
  const { bank } = listing;
  const name = `${titled(kind)} ${number(position)}`;
  const picture = h("img", {
    src: urlOf(`/puzzles/${id}/question.svg`, { bank, bare: true }),
    alt: "",
    loading: "lazy",
    onerror: () => picture.replaceWith(h("span", {}, "No picture")),
  });
  const link = h(
    "a",
    { id: `puzzle-${id}`, href: addressIn("puzzle", listing, { id }), class: retired && "retired" },
    h("span", { class: "sheet" }, picture),
    h("strong", {}, name),
    h("span", { class: "muted" }, boardOf(puzzle), sortedBy(puzzle, listing.order)),
    h("span", { class: "row" }, badge(difficulty), retired && badge("retired")),
  );
  return h("li", {}, link, ticks.boxFor(position, name));
}

/** The value that the order goes by, unless the thumbnail shows it anyway. */
function sortedBy({ score, job, generator, measures }, order) {
  const name = order?.replace(/^-/, "");
  const value = { score, job, generator: titled(generator), ...measures }[name];
  return value !== undefined && [h("br"), `${labelOf(name)}: ${value.toLocaleString("en")}`];
}

function stillFilling(bank) {
  const link = h("a", { href: address("jobs", { bank }) }, "Follow its jobs");
  return notice("", "This bank is still being filled. ", link);
}

function nothingHere({ bank, where }) {
  if (where.length) {
    const all = h("a", { class: "button", href: address("browse", { bank }) }, "Show all");
    return emptyState("h2", "None of these", "No puzzle in this bank fits the filters.", all);
  }
  return emptyState("h2", "Nothing yet", "Puzzles show here as soon as a job stores them.");
}

function noBanks() {
  const make = h("a", { class: "button primary", href: address("make") }, "Make puzzles");
  return emptyState("h1", "No puzzles yet", "Your first job starts a bank, to browse here.", make);
}
