// The page's sentences in the player's language. They share the gettext catalogues in
// core/locales, and `make catalogues` finds each call whose texts are "double-quoted" literals,
// which may be joined by +. Translate when a text is shown, not when its module loads.

/** @typedef {Record<string, string | Record<string, string>>} Messages */
/** @typedef {Record<string, string | number>} Values They fill the {placeholders}. */

let current = { lang: "en", messages: new Map() };

/**
 * Word the page in a language from now on. What is already shown stays as it is.
 * @param {string} lang
 * @param {Messages} messages As core/page_messages.py gives them.
 */
export function useCatalogue(lang, messages) {
  current = { lang, messages: new Map(Object.entries(messages)) };
  document.documentElement.lang = lang;
}

/** @returns {string} The code of the language in use. */
export const language = () => current.lang;

/**
 * Like gettext.
 * @param {string} english
 * @param {Values} [values]
 * @returns {string}
 */
export function t(english, values) {
  return filled(current.messages.get(english) ?? english, values);
}

/**
 * Like ngettext: the form that suits `count`, which also fills {count}.
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Values} [values]
 * @returns {string}
 */
export function tn(singular, plural, count, values) {
  const forms = current.messages.get(singular);
  const translated = forms?.[new Intl.PluralRules(current.lang).select(count)] ?? forms?.other;
  return filled(translated ?? (count === 1 ? singular : plural), { count, ...values });
}

/**
 * Like pgettext: a text whose English has several meanings, of which `context` names one.
 * @param {string} context
 * @param {string} english
 * @param {Values} [values]
 * @returns {string}
 */
export function tp(context, english, values) {
  return filled(current.messages.get(`${context}\x04${english}`) ?? english, values);
}

/**
 * Marks a constant for the catalogues. `t` translates it where it is used.
 * @type {(english: string) => string}
 */
export const translatable = (english) => english;

/**
 * Sentences as one paragraph, without the empty ones. Chinese puts no space between them.
 * @type {(...all: (string | false | null | undefined)[]) => string}
 */
export const sentences = (...all) =>
  all
    .filter(Boolean)
    .reduce((first, second) => (first ? t("{first} {second}", { first, second }) : second), "");

/** As in Python, {count:,} groups digits and {name:.0} prints nothing. */
function filled(text, values = {}) {
  return text.replace(/\{(\w+)(?::([^}]*))?\}/g, (_, name, format) => {
    if (format === ".0") return "";
    return format === "," ? values[name].toLocaleString("en") : values[name];
  });
}
