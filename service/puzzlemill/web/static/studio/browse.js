// The view of a bank: filters, a chart and a page of thumbnails.

import { get, urlOf } from "../api.js";
import { fill, h } from "../dom.js";
import { difficultyChart, totalsOf } from "./chart.js";
import { offerExport } from "./exports.js";
import { choice, field, menu } from "./fields.js";
import { pager } from "./pager.js";
import { pageAfter, pathOf } from "./paging.js";
import { badge, emptyState, notice } from "./parts.js";
import { poll } from "./polling.js";
import { address, go } from "./router.js";
import { recall, remember } from "./tab.js";
import { BANDS, boardOf, counted, number, titled } from "./wording.js";

const FILLING_MS = 2000;

/** @type {import("./router.js").View} */
export async function browseView(query, signal) {
  const { banks, default: usual } = await get("/banks");
  if (!banks.length) return noBanks();
  const names = banks.map(({ name }) => name);
  const bank = query.bank ?? [recall("bank"), usual, ...names].find((name) => names.includes(name));
  const { kind, difficulty, after = 0 } = query;
  const selection = { bank, kind, difficulty };

  // The totals are read first, so that once they say the bank is finished, the page is whole.
  async function ask(known) {
    const totals = await get(pathOf(bank));
    const isFull = known && known.following !== null;
    return { totals, page: isFull ? known : await pageAfter(selection, after) };
  }

  let state = await ask();
  remember("bank", bank);
  remember("browsing", { bank, address: address("browse", { ...selection, after }) });
  const [size, chart, filling] = [h("p", { class: "muted" }), h("div"), h("div")];
  const heading = h("h2", { id: "results", tabindex: -1 });
  const grid = h("ol", { class: "thumbnails", "aria-labelledby": heading.id });
  const empty = h("div");
  const pages = pager(selection, Number(after), signal);
  const download = h("button", { class: "primary", onclick: exportAll }, "Download…");

  function matching() {
    const totals = totalsOf(state.totals.bands, kind);
    return (difficulty ? [difficulty] : BANDS).reduce((sum, band) => sum + totals[band], 0);
  }

  function exportAll() {
    const subject = [difficulty, kind].filter(Boolean).join(" ");
    const title = `Download ${counted(matching(), subject ? `${subject} puzzle` : "puzzle")}`;
    offerExport(title, { ...selection, count: matching(), after: Number(after) }, signal);
  }

  // A bank only grows at its end, so thumbnails are added and never replaced.
  function show(fresh) {
    const { totals, page } = (state = fresh);
    size.textContent = `A bank of ${counted(totals.puzzles, "puzzle")}`;
    const caption = `${kind ? titled(kind) : "All"} puzzles by difficulty`;
    fill(chart, difficultyChart(caption, totalsOf(totals.bands, kind), difficulty));
    const isFilling = totals.unfinished > 0;
    if (isFilling !== filling.hasChildNodes()) fill(filling, isFilling && stillFilling(bank));
    heading.textContent = counted(matching(), kind || difficulty ? "matching puzzle" : "puzzle");
    download.hidden = matching() === 0;
    grid.append(...page.puzzles.slice(grid.children.length).map(thumbnail));
    const isEmpty = page.puzzles.length === 0;
    if (isEmpty !== empty.hasChildNodes()) fill(empty, isEmpty && nothingHere(selection, after));
    pages.update(page, totals.puzzles, matching());
    return isFilling ? FILLING_MS : null;
  }

  const delay = show(state);
  return h(
    "div",
    { class: "view" },
    h(
      "header",
      { class: "row spread" },
      h("div", {}, h("h1", {}, h("bdi", {}, bank)), size),
      names.length > 1 && bankMenu(names, bank),
    ),
    filling,
    h("div", { class: "card overview" }, filters(selection, state.totals), chart),
    h("div", { class: "row spread" }, heading, download),
    empty,
    grid,
    pages.element,
    delay !== null && poll(signal, delay, () => ask(state.page), show).element,
  );
}

function bankMenu(names, bank) {
  const onchange = ({ target }) => go(address("browse", { bank: target.value }), "bank");
  const options = names.map((name) => ({ value: name, label: name }));
  return field({ name: "bank", label: "Bank" }, menu(options, bank, { id: "bank", onchange }));
}

function filters(selection, totals) {
  const filter = (name, values) =>
    choice(
      { name, id: name, label: titled(name) },
      ["", ...values].map((value) => ({ value, label: titled(value || "all") })),
      selection[name] ?? "",
      (value) => go(address("browse", { ...selection, [name]: value }), `${name}-chosen`),
    );
  const kinds = new Set([...Object.keys(totals.kinds), selection.kind].filter(Boolean));
  return h("div", { class: "stack" }, filter("kind", kinds), filter("difficulty", BANDS));
}

function thumbnail({ id, bank, kind, position, retired, puzzle, grade }) {
  const picture = h("img", {
    src: urlOf(`/puzzles/${id}/question.svg`, { bank, bare: true }),
    alt: "",
    loading: "lazy",
    onerror: () => picture.replaceWith(h("span", {}, "No picture")),
  });
  const link = h(
    "a",
    { id: `puzzle-${id}`, href: address("puzzle", { id, bank }), class: retired && "retired" },
    h("span", { class: "sheet" }, picture),
    h("strong", {}, `${titled(kind)} ${number(position)}`),
    h("span", { class: "muted" }, boardOf(puzzle)),
    h("span", { class: "row" }, badge(grade.difficulty), retired && badge("retired")),
  );
  return h("li", {}, link);
}

function stillFilling(bank) {
  const link = h("a", { href: address("jobs", { bank }) }, "Follow its jobs");
  return notice("", "This bank is still being filled. ", link);
}

function nothingHere({ bank, kind, difficulty }, after) {
  const button = (label, to) => h("a", { class: "button", href: to }, label);
  if (Number(after) > 0) {
    const start = button("Go to the start", address("browse", { bank, kind, difficulty }));
    return emptyState("h2", "Past the end", "No matching puzzle comes this late.", start);
  }
  if (kind || difficulty) {
    const all = button("Show all", address("browse", { bank }));
    return emptyState("h2", "None of these", "No puzzle in this bank fits the filters.", all);
  }
  return emptyState("h2", "Nothing yet", "Puzzles show here as soon as a job stores them.");
}

function noBanks() {
  const make = h("a", { class: "button primary", href: address("make") }, "Make puzzles");
  return emptyState("h1", "No puzzles yet", "Your first job starts a bank, to browse here.", make);
}
