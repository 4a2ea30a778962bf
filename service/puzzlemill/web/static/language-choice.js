// Choosing a page's language: the address's `lang`, or else the browser's, and a switch.

import { get } from "./api.js";
import { h } from "./dom.js";
import { language, t, useCatalogue } from "./language.js";

/**
 * Word the page in its visitor's language, and put a switch in its masthead. A switch that fails
 * changes nothing, and one that works is kept in the address.
 * @param {(lang: string) => Promise<() => void>} prepare Fetches whatever else the page needs in a
 *   language, and gives the function that then shows the page anew.
 */
export async function offerLanguages(prepare) {
  // The visitor's messages came in the page, from web/pages.py.
  const sent = JSON.parse(document.getElementById("messages").textContent);
  useCatalogue(sent.lang, sent.messages);
  const menu = languageSwitch(sent.languages, change);
  const failure = h("p", { class: "notice bad", role: "alert", hidden: true });
  document.querySelector(".masthead").append(menu, failure);

  // Arrow keys step through a closed menu, so it keeps the focus. Otherwise the game takes it.
  let isByKeyboard = false;
  menu.addEventListener("keydown", () => (isByKeyboard = true));
  menu.addEventListener("pointerdown", () => (isByKeyboard = false));

  async function change(lang) {
    const asked = Promise.all([get("/messages", { lang }), prepare(lang)]);
    const [found, show] = await asked.catch(() => []);
    if (lang !== menu.value) return;
    failure.textContent = t("The language could not be changed. Check the connection.");
    failure.hidden = Boolean(found);
    if (!found) {
      menu.value = language();
      return;
    }
    useCatalogue(found.lang, found.messages);
    const address = new URL(location.href);
    address.searchParams.set("lang", lang);
    history.replaceState(history.state, "", address);
    menu.setAttribute("aria-label", t("Language"));
    if (!isByKeyboard) menu.blur();
    show();
    if (isByKeyboard) menu.focus();
  }
}

/**
 * A menu of languages, each by its own name.
 * @param {string[]} codes
 * @param {(lang: string) => void} onChoice
 * @returns {HTMLElement}
 */
function languageSwitch(codes, onChoice) {
  const options = codes.map((lang) =>
    h("option", { value: lang, lang, selected: lang === language() }, ownName(lang)),
  );
  const onchange = (event) => onChoice(event.target.value);
  return h("select", { class: "languages", "aria-label": t("Language"), onchange }, options);
}

function ownName(lang) {
  const name = new Intl.DisplayNames(lang, { type: "language" }).of(lang);
  return name[0].toLocaleUpperCase(lang) + name.slice(1);
}
