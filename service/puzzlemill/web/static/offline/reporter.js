// Passing a set's progress on as the pupil goes: to a learning system or, with none, the browser.
//
// Under a learning system nothing is kept in the browser, so pupils who share one stay apart.

import { t } from "../language.js";
import { Session, findApi } from "./lms.js";
import { Progress } from "./progress.js";

/** @typedef {import("./lms.js").Keeper} Keeper */

// A commit may hold up the page while it asks a server, so a run of moves shares one.
const SAVE_DELAY_MS = 4000;

export class Reporter {
  #total;
  #onNews;
  /** @type {Keeper} */
  #keeper;
  #caveat = "";
  #timer = null;
  #hasFailed = false;
  #isFinished = false;

  /**
   * @param {{identity: string, puzzles: unknown[]}} set
   * @param {() => void} onNews Called when `warnings` may have changed.
   */
  constructor(set, onNews) {
    this.#total = set.puzzles.length;
    this.#onNews = onNews;
    this.#keeper = this.#chooseKeeper(set.identity);
    this.progress = new Progress(set, this.#keeper, () => this.#saveSoon());
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
    // Some systems take their API away before the page that they frame is hidden.
    addEventListener("beforeunload", () => this.save());
    addEventListener("pagehide", () => this.#finish());
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  }

  /** Whether there is a session for `leave` to end. */
  get canLeave() {
    return Boolean(this.#keeper.finish);
  }

  /** @returns {string[]} What the pupil should know of how their work is kept. */
  get warnings() {
    return [
      this.#caveat,
      this.#hasFailed && t("Your latest progress is not saved yet. Keep this page open."),
      this.progress.isCutShort && t("This board is too large to save whole. Finish it in one go."),
    ].filter(Boolean);
  }

  /** @returns {boolean} Whether it worked. If not, it is tried again. */
  save() {
    clearTimeout(this.#timer);
    this.#timer = null;
    if (this.#isFinished || !this.#total) return true;
    const { text, solved, inHand } = this.progress;
    const report = { progress: text, solved: solved.size, total: this.#total, inHand };
    this.#hasFailed = !this.#keeper.save(report);
    if (this.#hasFailed) this.#saveSoon();
    this.#onNews();
    return !this.#hasFailed;
  }

  /** @returns {Promise<boolean>} Whether all was saved, and so the session has ended. */
  async leave() {
    await this.progress.settled;
    if (this.save()) this.#finish();
    return this.#isFinished;
  }

  #saveSoon() {
    // The browser's own storage is quick, and needs no delay.
    const delay = this.#keeper instanceof Session || this.#hasFailed ? SAVE_DELAY_MS : 0;
    this.#timer ??= setTimeout(() => this.save(), delay);
  }

  #finish() {
    if (this.#isFinished) return;
    this.save();
    this.#isFinished = true;
    this.#keeper.finish?.();
  }

  /** @returns {Keeper} */
  #chooseKeeper(identity) {
    const api = findApi();
    const session = api && Session.begin(api);
    if (session) {
      if (!session.isForCredit) this.#caveat = t("You are only looking: nothing is recorded.");
      return session;
    }
    const inBrowser = !api && browserKeeper(`puzzlemill.scorm.${identity}`);
    this.#caveat = inBrowser
      ? t("No learning system was found, so no score is sent. Progress stays in this browser.")
      : t("You can play, but neither your progress nor your score can be saved.");
    return inBrowser || { room: Infinity, stored: "", save: () => true };
  }
}

/** @returns {Keeper | null} Null where the browser keeps nothing. */
function browserKeeper(key) {
  const save = ({ progress }) => {
    try {
      localStorage.setItem(key, progress);
      return true;
    } catch {
      return false;
    }
  };
  try {
    return { room: Infinity, stored: localStorage.getItem(key) ?? "", save };
  } catch {
    return null;
  }
}
