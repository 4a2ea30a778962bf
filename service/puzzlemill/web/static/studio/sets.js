// Sharing a selection as a set, and the view of a bank's sets.

import { get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { clearErrors, field, menu, numberBox, numberIn, showError } from "./fields.js";
import { emptyState, notice, oneAtATime, openDialog, warnings } from "./parts.js";
import { address, go } from "./router.js";
import { SITE, linkPanel, setsPath } from "./set-link.js";
import { recall, remember } from "./tab.js";
import { counted } from "./wording.js";

/** @typedef {import("./set-link.js").PuzzleSet} PuzzleSet */

/** As `MAX_SET` in services/sets.py. */
const MOST_PUZZLES = 500;

/**
 * A dialog that turns a selection into a link.
 * @param {{bank: string, kind?: string, difficulty?: string, where?: string[], order?: string,
 *   count: number}} selection
 * @param {AbortSignal} signal Closes it.
 * @returns {Promise<void>}
 */
export async function offerSharing({ bank, kind, difficulty, where, order, count }, signal) {
  const title = h("input", { autocomplete: "off", maxlength: 200, placeholder: "Optional" });
  const limit = numberBox({ placeholder: count > MOST_PUZZLES ? null : "All of them" });
  const [hints, answers] = [h("input", { type: "checkbox" }), h("input", { type: "checkbox" })];
  const outcome = h("div", { role: "status" });
  const submit = h("button", { class: "primary" }, "Make the link");
  if (count > MOST_PUZZLES) limit.value = MOST_PUZZLES;

  async function share() {
    clearErrors(form);
    fill(outcome);
    const given = { kind, difficulty, where, order, limit: numberIn(limit.value) };
    const selected = Object.entries(given).filter(([, value]) => (value ?? "") !== "");
    const choices = { title: title.value.trim(), hints: hints.checked, answers: answers.checked };
    try {
      const body = { ...Object.fromEntries(selected), ...choices };
      showLink(await post(setsPath(bank), body, { site: SITE }));
    } catch (error) {
      const control = showError(form, error);
      fill(outcome, !control && notice("bad", error.message));
      control?.focus();
    }
  }

  function showLink(made) {
    const all = h("a", { class: "button", href: address("sets", { bank }) }, "All sets");
    const ready = notice("good", `The link opens ${describe(made)}. Whoever has it can play.`);
    const buttons = h("div", { class: "row" }, closeButton("Done"), all);
    fill(content, h("div", { class: "stack" }, ready, warnings(made.warnings), linkPanel(made, signal), buttons));
    ready.tabIndex = -1;
    ready.focus();
  }

  const form = h(
    "form",
    { class: "stack", onsubmit: oneAtATime(submit, share) },
    field({ name: "title", label: "Title", hint: "Pupils see it above the puzzles." }, title),
    count > 1 &&
      field({ name: "limit", label: "Only the first", hint: `A set holds up to ${MOST_PUZZLES}.` }, limit),
    field({ name: "hints", label: "Give hints", hint: "The next move, a letter or a word." }, hints),
    field({ name: "answers", label: "Give answers", hint: "To any pupil who asks." }, answers),
    h("div", { class: "row" }, submit, closeButton("Cancel")),
    outcome,
  );
  const content = h("div", { class: "sharing" }, form);
  await openDialog(`Share ${counted(count, "puzzle")}`, content, signal);
}

/** @type {import("./router.js").View} */
export async function setsView(query, signal) {
  const { banks, default: usual } = await get("/banks");
  const names = banks.map(({ name }) => name);
  const bank = query.bank ?? [recall("bank"), usual, ...names].find((name) => names.includes(name));
  if (bank === undefined) return noSets("h1", bank);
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
      names.length > 1 && bankMenu(names, bank),
    ),
    warnings([...new Set(open.flatMap((set) => set.warnings))]),
    open.length === 0 && noSets("h2", bank),
    open.map((set, place) => card(set, place === 0, signal)),
    withdrawn.length > 0 && h("h2", { id: "withdrawn", tabindex: -1 }, "Withdrawn"),
    withdrawn.map(withdrawnCard),
  );
}

function card(set, isUnfolded, signal) {
  const link = h("details", {}, h("summary", {}, "Link and QR code"));
  link.addEventListener("toggle", () => link.append(linkPanel(set, signal)), { once: true });
  link.open = isUnfolded;
  const onclick = () => offerWithdrawal(set, signal);
  return h(
    "article",
    { class: "card stack tight set" },
    h(
      "div",
      { class: "row spread" },
      h("div", {}, h("h2", {}, nameOf(set)), h("p", { class: "muted" }, summaryOf(set))),
      h("button", { class: "danger", onclick }, "Withdraw…"),
    ),
    set.retired > 0 && notice("", `Pupils no longer see ${counted(set.retired, "retired puzzle")}.`),
    set.link ? link : notice("", "Its link works, but the dump that it came from left the link out."),
  );
}

function withdrawnCard(set) {
  const text = `${summaryOf(set)} · withdrawn ${dayOf(set.withdrawn)}`;
  return h("article", { class: "card set" }, h("h3", {}, nameOf(set)), h("p", { class: "muted" }, text));
}

function offerWithdrawal(set, signal) {
  const outcome = h("div", { role: "status" });
  const submit = h("button", { class: "danger" }, "Withdraw");
  const keep = Object.assign(closeButton("Keep it"), { autofocus: true });

  async function withdraw() {
    try {
      await post(`${setsPath(set.bank)}/${set.id}/withdraw`);
      go(address("sets", { bank: set.bank }), "withdrawn");
    } catch (error) {
      fill(outcome, notice("bad", error.message));
    }
  }

  const form = h(
    "form",
    { class: "stack", onsubmit: oneAtATime(submit, withdraw) },
    h("p", { class: "set" }, "The link and QR code of ", h("strong", {}, nameOf(set)), " will stop working for good. Its puzzles stay in the bank."),
    h("div", { class: "row" }, submit, keep),
    outcome,
  );
  return openDialog("Withdraw this set?", form, signal);
}

function closeButton(label) {
  const onclick = ({ target }) => target.closest("dialog").close();
  return h("button", { type: "button", onclick }, label);
}

function bankMenu(names, bank) {
  const onchange = ({ target }) => go(address("sets", { bank: target.value }), "bank");
  const options = names.map((name) => ({ value: name, label: name }));
  return field({ name: "bank", label: "Bank" }, menu(options, bank, { id: "bank", onchange }));
}

function noSets(level, bank) {
  const browse = h("a", { class: "button primary", href: address("browse", { bank }) }, "Browse");
  const text = "Choose some puzzles in Browse and press Share, to get one link for a whole class.";
  return emptyState(level, "Nothing is shared", text, browse);
}

const nameOf = ({ title, id }) => h("bdi", {}, title || `Set ${id}`);

const summaryOf = (set) => `${describe(set)} · made ${dayOf(set.created)}`;

const dayOf = (time) => new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium" });

/** Such as "12 puzzles, with hints". */
function describe({ positions, hints, answers }) {
  const help = [hints && "hints", answers && "answers"].filter(Boolean).join(" and ");
  return `${counted(positions.length, "puzzle")}, with ${help || "no hints or answers"}`;
}
