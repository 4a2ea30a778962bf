// Asking for the server's token, and keeping it for the tab.

import { h } from "../dom.js";
import { field, showError } from "./fields.js";
import { openDialog } from "./parts.js";
import { recall, remember } from "./tab.js";

/** All the requests that were refused wait on one prompt. */
let asking = null;

/** @type {import("../api.js").Keyring} */
export const keyring = {
  token: () => recall("token"),

  async renew(refused) {
    if (!asking && recall("token") !== refused) return;
    asking ??= ask(refused !== null).then((token) => {
      remember("token", token);
      asking = null;
    });
    await asking;
  },
};

async function ask(wasRefused) {
  const input = h("input", { type: "password", required: true, autocomplete: "off" });
  const hint = "It is kept until you close this tab.";
  const form = h(
    "form",
    { class: "stack", method: "dialog", onsubmit: check },
    h("p", {}, "This server asks for its token. Whoever runs it can give you that."),
    field({ name: "token", label: "Token", hint }, input),
    h("button", { class: "primary" }, "Continue"),
  );
  if (wasRefused) showError(form, { field: "token", message: "That token was not accepted." });

  const isSendable = () => /^[!-~]+$/.test(input.value.trim());

  function check(event) {
    if (isSendable()) return;
    event.preventDefault();
    const message = "A token has only plain letters, digits and signs, with no space.";
    showError(form, { field: "token", message });
  }

  // Nothing works without a token, so a prompt that is dismissed comes back.
  do await openDialog("Enter the token", form);
  while (!isSendable());
  return input.value.trim();
}
