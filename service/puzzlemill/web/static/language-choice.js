// Choosing a page's language: the address's `lang`, or else the browser's, and a switch.

import { get } from "./api.js";
import { h } from "./dom.js";
import { language, t, useCatalogue } from "./language.js";

/**
 * Fetch a language's sentences, and word the page in it from now on.
 * @param {string | null} [lang] Any tag. If it has no catalogue, the browser's language is used.
 * @returns {Promise<string[]>} The codes of all the languages.
 */
export async function loadLanguage(lang = new URLSearchParams(location.search).get("lang")) {
  const found = await get("/messages", { lang });
  useCatalogue(found.lang, found.messages);
  return found.languages;
}

/**
 * A menu of languages, each by its own name.
 * @param {string[]} codes
 * @param {(lang: string) => void} onChoice
 * @returns {HTMLElement}
 */
export function languageSwitch(codes, onChoice) {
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
