// The view that starts a job.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { designOf } from "./design.js";
import { Draft } from "./draft.js";
import { choice, clearErrors, field, numberBox, numberIn, showError } from "./fields.js";
import { orderJob } from "./ordering.js";
import { notice, oneAtATime } from "./parts.js";
import { livePreview } from "./preview.js";
import { address, go } from "./router.js";
import { WordLists } from "./stored-lists.js";
import { complaint } from "./wording.js";

/** @type {import("./router.js").View} */
export async function makeView(query, signal) {
  const [{ kinds }, wordLists, banks] = await Promise.all([
    get("/kinds"),
    WordLists.load(),
    get("/banks"),
  ]);
  const order = new Draft("order", () => {});
  const holder = h("div");
  const failure = h("div", { role: "alert" });
  const clear = h("button", { type: "button", class: "quiet", onclick: clearOrUndo });
  let design, draft, cleared, isOrdered;

  const preview = livePreview(signal, {
    request: () => design.request(),
    settled(params) {
      clearErrors(holder);
      design.showChoices(params);
    },
    refused(error) {
      clearErrors(holder);
      showError(holder, error);
    },
  });

  const chosenKind = () => kinds.find(({ kind }) => kind === order.get("kind")) ?? kinds[0];

  function showDesign() {
    offerUndo(null);
    draft = new Draft(`kind ${chosenKind().kind}`, () => {
      offerUndo(null);
      design?.adapt();
      preview.update();
    });
    design = designOf(chosenKind(), wordLists, draft);
    fill(holder, design.element);
    fill(failure);
    preview.restart();
  }

  function clearOrUndo() {
    const isUndoing = cleared !== null;
    const former = draft.replace(cleared ?? {});
    showDesign();
    if (!isUndoing) offerUndo(former);
  }

  function offerUndo(values) {
    cleared = values;
    clear.textContent = cleared ? "Undo clearing" : "Clear my choices";
  }

  const count = order.bind("count", numberBox({ value: 20, "aria-required": true }));
  const bank = order.bind(
    "bank",
    h("input", { placeholder: banks.default, list: "bank-names", autocomplete: "off" }),
  );

  async function start() {
    // The form stays in sight until the jobs have loaded, and a second click must not order again.
    if (isOrdered) return;
    clearErrors(form);
    fill(failure);
    try {
      await design.ready();
      const job = await orderJob({
        ...design.request(),
        count: count.value.trim() ? numberIn(count.value) : undefined,
        bank: bank.value.trim() || undefined,
      });
      isOrdered = true;
      if (!signal.aborted) go(address("jobs"), `job-${job.id}`);
    } catch (error) {
      const control = showError(form, error);
      if (control) control.focus();
      else fill(failure, notice("bad", complaint(error)));
    }
  }

  const submit = h("button", { class: "primary" }, "Make the puzzles");
  const form = h(
    "form",
    {
      class: "make",
      onsubmit: oneAtATime(submit, start),
      oninput: ({ target }) => clearErrors(target.closest("[data-field]")),
      onkeydown: holdEarlyEnter,
    },
    h(
      "div",
      { class: "card stack design" },
      kindChoice(kinds, chosenKind().kind, (kind) => {
        order.set("kind", kind);
        showDesign();
      }),
      holder,
    ),
    preview.element,
    h(
      "div",
      { class: "card stack order" },
      h(
        "div",
        { class: "fields" },
        field({ name: "count", label: "How many", hint: "No two will be alike." }, count),
        field({ name: "bank", label: "Bank", hint: "A new name starts a new bank." }, bank),
      ),
      h("datalist", { id: "bank-names" }, banks.banks.map(({ name }) => h("option", {}, name))),
      failure,
      h("div", { class: "row spread" }, submit, clear),
    ),
  );

  showDesign();
  const lede = "Every puzzle is solved and checked before it goes into your bank.";
  return h(
    "div",
    { class: "view" },
    h("header", {}, h("h1", {}, "Make puzzles"), h("p", { class: "muted" }, lede)),
    form,
  );
}

/** A job cannot be taken back, so Enter starts one only from the last fields. */
function holdEarlyEnter(event) {
  const isEarly = event.target.matches("input:not([type=file], .order *)");
  if (event.key === "Enter" && isEarly) event.preventDefault();
}

function kindChoice(kinds, chosen, choose) {
  const options = kinds.map(({ kind, title, summary }) => ({
    value: kind,
    label: [h("strong", {}, title), " ", h("small", {}, summary)],
  }));
  return choice({ name: "kind", label: "Kind", look: "tiles" }, options, chosen, choose);
}
