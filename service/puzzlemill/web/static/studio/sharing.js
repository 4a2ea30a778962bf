// The dialog that turns a selection into a set, and shows its link.

import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { clearErrors, field, numberBox, numberIn, showError } from "./fields.js";
import { closeButton, notice, oneAtATime, openDialog, warnings } from "./parts.js";
import { address } from "./router.js";
import { contentsOf, linkPanel, setsPath, SITE } from "./set-link.js";
import { counted } from "./wording.js";

/** As `MAX_SET` in services/sets.py. */
const MOST_PUZZLES = 500;

/**
 * @param {import("./listing.js").Listing} listing
 * @param {number} count How many of its puzzles are not retired.
 * @param {AbortSignal} signal Closes it.
 * @returns {Promise<void>}
 */
export async function offerSharing({ bank, where, order }, count, signal) {
  const heading = h("span", {}, `Share ${counted(count, "puzzle")}`);
  const title = h("input", { autocomplete: "off", maxlength: 200, placeholder: "Optional" });
  const size = numberBox({ value: Math.min(count, MOST_PUZZLES) });
  const [hints, answers] = [h("input", { type: "checkbox" }), h("input", { type: "checkbox" })];
  const outcome = h("div", { role: "status" });
  const submit = h("button", { class: "primary" }, "Make the link");

  async function share() {
    clearErrors(form);
    fill(outcome);
    // Even an empty box gives a limit, since a job may have added puzzles since they were counted.
    const limit = size.value.trim() ? numberIn(size.value) : count;
    if (Math.min(limit, count) > MOST_PUZZLES) {
      return refuse({ field: "limit", message: `A set holds at most ${MOST_PUZZLES} puzzles.` });
    }
    const choices = { title: title.value.trim(), hints: hints.checked, answers: answers.checked };
    const request = { where, order, limit, ...choices };
    await post(setsPath(bank), request, { site: SITE }).then(showLink, refuse);
  }

  /** @param {{field: string | null, message: string}} error */
  function refuse(error) {
    const control = showError(form, error);
    fill(outcome, !control && notice("bad", error.message));
    control?.focus();
  }

  /** @param {import("./set-link.js").PuzzleSet} made */
  function showLink(made) {
    const ready = notice("good", `The link opens ${contentsOf(made)}. Pupils need no account.`);
    const all = h("a", { class: "button", href: address("sets", { bank }) }, "All sets");
    const buttons = h("div", { class: "row" }, closeButton("Done"), all);
    fill(content, ready, warnings(made.warnings), linkPanel(made, signal), buttons);
    heading.textContent = "Shared";
    ready.tabIndex = -1;
    ready.focus();
  }

  const sizeHint = `The first in the order shown. A set holds up to ${MOST_PUZZLES}.`;
  const form = h(
    "form",
    { class: "stack", onsubmit: oneAtATime(submit, share) },
    field({ name: "title", label: "Title", hint: "Pupils see it above the puzzles." }, title),
    count > 1 && field({ name: "limit", label: "How many", hint: sizeHint }, size),
    field({ label: "Give hints", hint: "The next move, a letter or a word." }, hints),
    field({ label: "Give answers", hint: "To any pupil who asks." }, answers),
    h("div", { class: "row" }, submit, closeButton("Cancel")),
    outcome,
  );
  const content = h("div", { class: "stack sharing" }, form);
  await openDialog(heading, content, signal);
}
