// Progress that the browser would not store. It lasts for as long as the page does, so a change of
// language loses none of it, and the player is told that closing the page will.

import { h } from "../dom.js";
import { t } from "../language.js";

/** @typedef {Omit<import("./saved.js").Saved, "isKept">} Progress */

/** By the puzzle's id. */
const unstored = new Map();

/**
 * @param {string} id
 * @param {import("./saved.js").Saved} saved
 * @returns {{progress: Progress, warning: HTMLElement}} What a game is to use in place of `saved`,
 *   and a notice that shows whenever its progress is not kept.
 */
export function keeping(id, saved) {
  const text = t("This browser cannot save your progress. It is lost if you close or reload the page.");
  const warning = h("p", { class: "notice", role: "alert", hidden: saved.isKept }, text);
  const progress = {
    read: () => [...(unstored.get(id)?.list ?? saved.read())],
    readNotes: () => unstored.get(id)?.notes ?? saved.readNotes(),
    write(list, notes) {
      saved.write(list, notes);
      warning.hidden = saved.isKept;
      if (saved.isKept) unstored.delete(id);
      else unstored.set(id, structuredClone({ list, notes }));
    },
    onChange(listener, signal) {
      saved.onChange((list) => {
        unstored.delete(id);
        listener(list);
      }, signal);
    },
  };
  return { progress, warning };
}
