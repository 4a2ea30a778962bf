// Having the host mark an answer, and showing what it said.

import { fill, h } from "../dom.js";
import { sentences, t } from "../language.js";
import { inPlayersWords } from "./failures.js";

/**
 * @typedef {object} Verdict
 * @property {boolean} correct
 * @property {string} reason
 * @property {boolean | null} shortest
 * @property {Record<string, boolean>} marks
 */

export class Marker {
  #host;
  #asked = 0;

  element = h("div", { class: "verdict", role: "status" });

  /**
   * @param {import("./table.js").Host} host
   * @param {AbortSignal} signal The end of the game.
   */
  constructor(host, signal) {
    this.#host = host;
    signal.addEventListener("abort", () => this.clear());
  }

  /**
   * @param {unknown} answer
   * @returns {Promise<Verdict | null>} Null if none came, or if the answer has since changed.
   */
  async check(answer) {
    const asked = ++this.#asked;
    this.#say("", t("Checking…"));
    try {
      const verdict = await this.#host.mark(answer);
      if (asked !== this.#asked) return null;
      this.#say(verdict.correct ? "good" : "bad", headline(verdict), verdict.reason);
      this.#host.onVerdict?.(verdict);
      return verdict;
    } catch (error) {
      const detail = sentences(inPlayersWords(error), error.isPassing && this.#advice());
      if (asked === this.#asked) this.#say("bad", t("Not checked."), detail);
      return null;
    }
  }

  /** The answer has changed, so no verdict holds, not even one that is on its way. */
  clear() {
    this.#asked++;
    fill(this.element);
    this.#host.onChange?.();
  }

  #advice() {
    return this.#host.saved.isKept
      ? t("Your answer is kept, so press Check again shortly.")
      : t("Leave this page open, and press Check again shortly.");
  }

  #say(tone, lead, detail = "") {
    fill(this.element, h("p", { class: `notice ${tone}` }, h("strong", null, lead), " ", detail));
    if (tone) this.element.scrollIntoView({ block: "nearest" });
  }
}

function headline({ correct, shortest }) {
  if (!correct) return t("Not yet.");
  return shortest ? t("Solved in the fewest moves!") : t("Solved!");
}
