// The view of a bank's sets, in which each link is shown again or withdrawn.

import { get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { bankMenu, usualBank } from "./banks.js";
import { closeButton, emptyState, notice, oneAtATime, openDialog, warnings } from "./parts.js";
import { address, go } from "./router.js";
import { contentsOf, linkPanel, setsPath, SITE } from "./set-link.js";
import { remember } from "./tab.js";
import { counted } from "./wording.js";

/** @typedef {import("./set-link.js").PuzzleSet} PuzzleSet */

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

/** @type {import("./router.js").View} */
export async function setsView(query, signal) {
  const listed = await get("/banks");
  const bank = query.bank ?? usualBank(listed);
  if (bank === undefined) return noSets("h1");
  const { sets } = await get(setsPath(bank), { site: SITE });
  remember("bank", bank);
  const newestFirst = sets.toReversed();
  const withdrawn = newestFirst.filter((set) => set.withdrawn);
  const open = newestFirst.filter((set) => !set.withdrawn);
  const about = h("p", { class: "muted" }, "Shared from the bank ", h("bdi", {}, bank));
  return h(
    "div",
    { class: "view narrow" },
    h(
      "header",
      { class: "row spread" },
      h("div", {}, h("h1", {}, "Sets"), about),
      bankMenu("sets", listed, bank),
    ),
    warnings([...new Set(open.flatMap((set) => set.warnings))]),
    open.length === 0 && noSets("h2", bank),
    open.map((set, place) => openCard(set, place === 0, signal)),
    withdrawn.length > 0 && h("h2", { id: "withdrawn", tabindex: -1 }, "Withdrawn"),
    withdrawn.map((set) => h("article", { class: "card set" }, headOf(set, "h3"))),
  );
}

/**
 * @param {PuzzleSet} set
 * @param {boolean} isUnfolded
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
function openCard(set, isUnfolded, signal) {
  const link = h("details", {}, h("summary", {}, "Link and QR code"));
  link.addEventListener("toggle", () => link.append(linkPanel(set, signal)), { once: true });
  link.open = isUnfolded;
  const onclick = () => offerWithdrawal(set, signal);
  const attributes = { class: "danger", "aria-label": `Withdraw ${nameOf(set)}`, onclick };
  const hidden = `Pupils no longer see ${counted(set.retired, "retired puzzle")}.`;
  const unknown = "Its link works, but the dump that it came from left the link out.";
  return h(
    "article",
    { class: "card stack tight set" },
    headOf(set, "h2", h("button", attributes, "Withdraw…")),
    set.retired > 0 && notice("", hidden),
    set.link ? link : notice("", unknown),
  );
}

/**
 * A set's name and dates, and the way to its puzzles.
 * @param {PuzzleSet} set
 * @param {"h2" | "h3"} level
 * @param {HTMLElement} [action]
 * @returns {HTMLElement}
 */
function headOf(set, level, action) {
  const dated = (event, time) => time && `${event} ${DAY.format(new Date(time))}`;
  const facts = [contentsOf(set), dated("made", set.created), dated("withdrawn", set.withdrawn)];
  const href = address("browse", { bank: set.bank, where: `position=${set.positions}` });
  const browse = h("a", { class: "button", href, "aria-label": `Browse ${nameOf(set)}` }, "Browse");
  return h(
    "div",
    { class: "row spread" },
    h(
      "div",
      {},
      h(level, {}, h("bdi", {}, nameOf(set))),
      h("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
    ),
    h("div", { class: "row" }, browse, action),
  );
}

/**
 * @param {PuzzleSet} set
 * @param {AbortSignal} signal
 */
async function offerWithdrawal(set, signal) {
  const outcome = h("div", { role: "status" });
  const submit = h("button", { class: "danger" }, "Withdraw");
  const keep = Object.assign(closeButton("Keep it"), { autofocus: true });

  async function withdraw() {
    try {
      await post(`${setsPath(set.bank)}/${set.id}/withdraw`);
      if (!signal.aborted) go(address("sets", { bank: set.bank }), "withdrawn");
    } catch (error) {
      fill(outcome, notice("bad", error.message));
    }
  }

  const form = h(
    "form",
    { class: "stack", onsubmit: oneAtATime(submit, withdraw) },
    h(
      "p",
      { class: "set" },
      "The link and QR code of ",
      h("strong", {}, h("bdi", {}, nameOf(set))),
      " will stop working for good. Its puzzles stay in the bank.",
    ),
    h("div", { class: "row" }, keep, submit),
    outcome,
  );
  await openDialog("Withdraw this set?", form, signal);
}

/**
 * @param {"h1" | "h2"} level
 * @param {string} [bank]
 * @returns {HTMLElement}
 */
function noSets(level, bank) {
  const browse = h("a", { class: "button primary", href: address("browse", { bank }) }, "Browse");
  const text = "Choose some puzzles in Browse and press Share, to get one link for a whole class.";
  return emptyState(level, "Nothing is shared", text, browse);
}

/**
 * @param {PuzzleSet} set
 * @returns {string}
 */
function nameOf({ title, id }) {
  return title || `Set ${id}`;
}
