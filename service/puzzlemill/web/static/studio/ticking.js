// Ticking puzzles, and the bar of what can be done with those that are ticked.

import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { pathOf } from "./banks.js";
import { offerExport } from "./exports.js";
import { actionButton, announce, notice } from "./parts.js";
import { confirmRetiring } from "./retiring.js";
import { offerSharing } from "./sharing.js";
import { MOST_NAMED, Ticks } from "./ticks.js";
import { counted, number } from "./wording.js";

const TOO_MANY =
  `At most ${number(MOST_NAMED)} puzzles can be picked one by one. ` +
  "For more, or for puzzles added since, tick all that match.";

/**
 * @typedef {object} Ticking
 * @property {HTMLElement} controls The buttons that tick many at once.
 * @property {HTMLElement} bar
 * @property {HTMLElement} shareAll The button that shares all that match, ticked or not.
 * @property {(position: number, name: string) => HTMLElement} boxFor A thumbnail's tick box.
 * @property {(page: any) => void} update Call it once a page's thumbnails are in place.
 */

/**
 * @param {import("./listing.js").Listing} listing
 * @param {string} identity
 * @param {(report: string) => void} onEdited Told what was retired or brought back.
 * @param {AbortSignal} signal
 * @returns {Ticking}
 */
export function ticking(listing, identity, onEdited, signal) {
  const { bank, order } = listing;
  const ticks = new Ticks(listing, identity);
  const boxes = new Map();
  const failure = h("div", { role: "alert" });
  const tally = h("strong");
  let shown = [];
  let lastPressed = null;

  const isPageTicked = () => shown.every((position) => ticks.has(position));
  const matchesOf = (where) => post(`${pathOf(bank)}/matches`, { where });

  function show() {
    for (const position of shown) boxes.get(position).checked = ticks.has(position);
    const elsewhere = ticks.count - shown.filter((position) => ticks.has(position)).length;
    const aside = elsewhere > 0 && ` (${number(elsewhere)} not on this page)`;
    fill(tally, `${number(ticks.count)} ticked`, h("span", { class: "muted" }, aside));
    tickPage.textContent = isPageTicked() ? "Untick this page" : "Tick this page";
    bar.hidden = ticks.count === 0;
  }

  function changed() {
    show();
    announce(tally.textContent);
  }

  function set(positions, isTicked) {
    fill(failure, !ticks.set(positions, isTicked) && notice("bad", TOO_MANY));
    changed();
  }

  /** With Shift, a box also sets those between it and the last that was pressed. */
  function press(position, { target, shiftKey }) {
    const other = shiftKey && shown.includes(lastPressed) ? lastPressed : position;
    const [from, to] = [position, other].map((each) => shown.indexOf(each)).sort((a, b) => a - b);
    lastPressed = position;
    set(shown.slice(from, to + 1), target.checked);
  }

  function button(label, act, attributes) {
    async function reportingFailure() {
      fill(failure);
      try {
        await act();
      } catch (error) {
        fill(failure, notice("bad", error.message));
        failure.scrollIntoView({ block: "nearest" });
      }
    }
    return actionButton(label, reportingFailure, attributes);
  }

  async function tickMatching() {
    ticks.setAll(await matchesOf(listing.where));
    changed();
  }

  function untick() {
    ticks.clear();
    tickPage.focus({ preventScroll: true });
    changed();
  }

  function download() {
    const title = `Download ${counted(ticks.count, "ticked puzzle")}`;
    return offerExport(title, { bank, where: ticks.where, order }, signal);
  }

  async function share({ where }) {
    const { matching, retired } = await matchesOf(where);
    if (matching === retired) throw new Error("Retired puzzles cannot be shared.");
    await offerSharing({ bank, where, order }, matching - retired, signal);
  }

  async function retire() {
    const { matching, retired } = await matchesOf(ticks.where);
    if (matching === retired) throw new Error("All of the ticked puzzles are retired already.");
    if (await confirmRetiring(matching - retired, signal)) await edit("retire", "Retired");
  }

  async function edit(route, done) {
    const { changed: count } = await post(`${pathOf(bank)}/${route}`, { where: ticks.where });
    if (count === 0 && route === "unretire") throw new Error("No ticked puzzle is retired.");
    ticks.clear();
    if (!signal.aborted) onEdited(`${done} ${counted(count, "puzzle")}.`);
  }

  const tickPage = button("", () => set(shown, !isPageTicked()));
  const tickAll = button("", tickMatching);
  const buttons = h("div", { class: "row" }, tickPage, tickAll);
  const bar = h(
    "section",
    { class: "ticked row spread", "aria-label": "Ticked puzzles" },
    h("div", { class: "row spread" }, tally, button("Untick all", untick, { class: "quiet" })),
    h(
      "div",
      { class: "row" },
      button("Download…", download, { class: "primary" }),
      button("Share…", () => share(ticks)),
      button("Retire…", retire, { class: "danger" }),
      button("Bring back", () => edit("unretire", "Brought back")),
    ),
  );

  return {
    controls: h("div", { class: "stack tight" }, buttons, failure),
    bar,
    shareAll: button("Share all…", () => share(listing)),
    boxFor(position, name) {
      const onclick = (event) => press(position, event);
      boxes.set(position, h("input", { type: "checkbox", "aria-label": `Tick ${name}`, onclick }));
      return h("label", { class: "tick" }, boxes.get(position));
    },
    update({ puzzles, matching, pages }) {
      shown = puzzles.map(({ position }) => position);
      buttons.hidden = shown.length === 0;
      tickAll.hidden = pages === 1;
      tickAll.textContent = `Tick all ${number(matching)}`;
      show();
    },
  };
}
