// A pupil's session with a learning management system, through the SCORM 1.2 run-time API.

/**
 * @typedef {object} Keeper Where a set's progress is kept: in a learning system, or not.
 * @property {number} room How many characters it keeps.
 * @property {string} stored What it held when the page opened.
 * @property {(report: Report) => boolean} save Whether that worked.
 * @property {() => boolean} [finish] End the session, after a last `save`.
 */

/**
 * @typedef {object} Report
 * @property {string} progress
 * @property {number} solved
 * @property {number} total
 * @property {number | null} inHand The place of the puzzle in hand, from 0.
 */

const SUSPEND_DATA_LENGTH = 4096;
const FINAL_STATUSES = ["completed", "passed"];

/**
 * The API of the nearest window that has one: this or one around it, or else the same for the
 * window that opened any of them.
 * @returns {object | undefined}
 */
export function findApi() {
  const windows = new Set(withAncestors(window));
  for (const each of windows) {
    if (offersApi(each)) return each.API;
    for (const further of withAncestors(each.opener)) windows.add(further);
  }
}

function withAncestors(inner) {
  if (!inner) return [];
  return inner.parent === inner ? [inner] : [inner, ...withAncestors(inner.parent)];
}

function offersApi(candidate) {
  try {
    return Boolean(candidate.API?.LMSInitialize);
  } catch {
    return false; // It is of another origin.
  }
}

/** @implements {Keeper} */
export class Session {
  #api;
  #began = performance.now();

  room = SUSPEND_DATA_LENGTH;

  /**
   * @param {object} api
   * @returns {Session | null} Null if the system refuses to begin one.
   */
  static begin(api) {
    // A page that was reloaded may find the last one's session still open, and carries it on.
    const isOpen = succeeds(() => api.LMSInitialize("")) || succeeds(() => api.LMSCommit(""));
    return isOpen ? new Session(api) : null;
  }

  constructor(api) {
    this.#api = api;
    this.stored = this.#get("cmi.suspend_data");
    /** A preview, or a look back at a finished attempt, must leave the pupil's record alone. */
    this.isForCredit =
      this.#get("cmi.core.credit") !== "no-credit" &&
      !["browse", "review"].includes(this.#get("cmi.core.lesson_mode"));
  }

  /** @param {Report} report */
  save(report) {
    const values = {
      ...(this.isForCredit && { ...this.#place(report), ...this.#result(report) }),
      // Set each time, since a phone may close the page without a word.
      "cmi.core.session_time": timespan(performance.now() - this.#began),
    };
    const refused = Object.entries(values).filter(
      ([name, value]) => !succeeds(() => this.#api.LMSSetValue(name, String(value))),
    );
    return succeeds(() => this.#api.LMSCommit("")) && !refused.length;
  }

  finish() {
    return succeeds(() => this.#api.LMSFinish(""));
  }

  #place({ progress, solved, total, inHand }) {
    return {
      "cmi.suspend_data": progress,
      "cmi.core.lesson_location": inHand === null ? "" : inHand + 1,
      "cmi.core.exit": solved < total ? "suspend" : "",
    };
  }

  /** Neither score nor status ever falls. No score of 0 is sent: it could replace an attempt's. */
  #result({ solved, total }) {
    const score = Math.round((10_000 * solved) / total) / 100;
    const isFinal = FINAL_STATUSES.includes(this.#get("cmi.core.lesson_status"));
    return {
      ...(score > Number(this.#get("cmi.core.score.raw")) && {
        "cmi.core.score.min": 0,
        "cmi.core.score.max": 100,
        "cmi.core.score.raw": score,
      }),
      ...(!isFinal && { "cmi.core.lesson_status": solved < total ? "incomplete" : "completed" }),
    };
  }

  #get(name) {
    return String(this.#api.LMSGetValue(name) ?? "");
  }
}

/** The standard's answer is the text "true", but some systems give a boolean, and some throw. */
function succeeds(call) {
  try {
    return String(call()) === "true";
  } catch (error) {
    console.warn("The learning system failed.", error);
    return false;
  }
}

/** SCORM's CMITimespan, HHHH:MM:SS.SS. */
function timespan(milliseconds) {
  const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(4, "0");
  return hours + new Date(milliseconds).toISOString().slice(13, 22);
}
