// Which of the selected puzzles a download takes: all, only the new ones, or the next part.

import { h } from "../dom.js";
import { following, Place, THE_BEGINNING } from "./download-place.js";
import { field, numberBox, numberIn } from "./fields.js";
import { number } from "./wording.js";

/** @typedef {import("./download-place.js").Start} Start */

export class Extent {
  /** @type {Start} Where the next download starts. */
  start = THE_BEGINNING;
  #scope;
  #order;
  #place = null;
  #onlyNew = h("input", { type: "checkbox", oninput: () => this.#restart() });
  #limit = numberBox({ placeholder: "All of them" });
  #lastTime = h("span");

  /** @param {import("./exports.js").Scope} scope */
  constructor(scope) {
    this.#scope = scope;
    this.#order = scope.order && scope.order !== "position" ? scope.order : null;
    const label = "Only what is new since the last download";
    const onlyNew = field({ name: "new", label, hint: this.#lastTime }, this.#onlyNew);
    const limit = field({ name: "limit", label: "Puzzles in each part" }, this.#limit);
    /** @type {HTMLElement} */
    this.element = h("div", { class: "fields extent" }, scope.identity && onlyNew, limit);
    this.element.hidden = Boolean(scope.position);
  }

  /**
   * Each format has a place of its own.
   * @param {import("./format-fields.js").Format} format
   */
  suit(format) {
    this.#place = this.#scope.identity ? new Place(this.#scope, format.name) : null;
    const { isOnlyNew = false, limit } = this.#place?.kept ?? {};
    this.#onlyNew.checked = isOnlyNew;
    if (limit) this.#limit.value = limit;
    this.#limit.placeholder = `Up to ${number(format.largest_download)}`;
    this.#restart();
  }

  /** @returns {{where: string[], order: string | null, after?: number, limit?: unknown}} */
  request() {
    const { since, size, after } = this.start;
    const bounds = [since && `position>${since}`, size && `position<=${size}`].filter(Boolean);
    const limit = this.#limit.value.trim() ? numberIn(this.#limit.value) : undefined;
    return { where: [...this.#scope.where, ...bounds], order: this.#order, after, limit };
  }

  /**
   * Go on past a part that has nothing to download. What is remembered stays as it is.
   * @param {import("./download-place.js").Part} plan
   */
  passOver(plan) {
    this.start = following(this.start, plan, this.#order);
  }

  /**
   * Make ready to take in a download's arrival, whatever the user changes while it is on its way.
   * @param {import("./download-place.js").Part} plan
   * @returns {() => void} To call once the file has arrived.
   */
  expect(plan) {
    const [start, place, { limit }] = [this.start, this.#place, this.request()];
    const next = following(start, plan, this.#order);
    // Whoever takes a bank in parts wants to go on from there next time.
    const isOnlyNew = this.#onlyNew.checked || this.#isPart(plan);
    return () => {
      place?.moveTo(next, { isOnlyNew, limit });
      this.#describePlace();
      if (!isOnlyNew || this.start !== start || this.#place !== place) return;
      [this.start, this.#onlyNew.checked] = [next, true];
    };
  }

  /**
   * What a file's name needs, to differ from those of the other parts.
   * @param {import("./exports.js").Plan} plan
   * @returns {string}
   */
  suffixFor(plan) {
    if (this.#scope.position) return `-${this.#scope.position}`;
    if (!this.#isPart(plan)) return "";
    if (!this.#order) return `-${plan.first}-${plan.last}`;
    const order = this.#order.replace(/^-(.*)/, "$1-falling");
    const since = this.start.since ? `-after-${this.start.since}` : "";
    return `${since}-by-${order}-${plan.passed + 1}-${plan.passed + plan.count}`;
  }

  /**
   * Which puzzles a part covers, and how many follow it.
   * @param {import("./exports.js").Plan} plan
   * @returns {string | false}
   */
  describe(plan) {
    if (plan.last === null || !this.#isPart(plan)) return false;
    const [from, to] = [number(plan.first), number(plan.last)];
    const span = this.#order
      ? `This part starts at place ${number(plan.passed + 1)} in the order.`
      : `This part is ${from === to ? `number ${from}` : `numbers ${from} to ${to}`}.`;
    return `${span} ${plan.remaining ? `${number(plan.remaining)} more follow.` : "It is the last."}`;
  }

  /** @returns {boolean} Whether earlier puzzles are being passed over. */
  get isUnderWay() {
    return this.start.since > 0 || this.start.after !== undefined;
  }

  #isPart(plan) {
    return this.isUnderWay || plan.remaining > 0;
  }

  #restart() {
    const isOnlyNew = this.#place && this.#onlyNew.checked;
    this.start = isOnlyNew ? this.#place.startOfNew(this.#order) : THE_BEGINNING;
    this.#describePlace();
  }

  #describePlace() {
    const { next } = this.#place?.kept ?? {};
    const reached = next?.order ? "stopped between two parts" : `reached number ${next?.since}`;
    this.#lastTime.textContent = next
      ? `Downloads of this format and filter ${reached}.`
      : "This browser has made no download of this format and filter.";
  }
}
