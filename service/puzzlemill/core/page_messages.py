"""The sentences of the players' pages, in the form that `static/language.js` takes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from puzzlemill.core.catalogues import PAGE_COMMENT, catalogue, translations
from puzzlemill.core.language import ENGLISH, Language

# Every plural rule repeats itself after 100 or so.
_SAMPLE_COUNTS = range(199, -1, -1)


@dataclass(frozen=True)
class PageMessages:
    lang: Language
    languages: list[Language]
    """All that there are, for a switch."""
    messages: dict[str, str | dict[str, str]]
    """By their English. One with plural forms has them by CLDR category, such as "one"."""


@cache
def page_messages(language: Language) -> PageMessages:
    return PageMessages(language, list(Language), {} if language is ENGLISH else _read(language))


def first_known(tags: Iterable[str]) -> Language:
    """The first language that has a catalogue, of tags such as "zh-CN" or "de_AT", or English."""
    codes = (tag.strip().lower().replace("_", "-").partition("-")[0] for tag in tags)
    return next((Language(code) for code in codes if code in list(Language)), ENGLISH)


def _read(language: Language) -> dict[str, str | dict[str, str]]:
    whole, compiled = catalogue(language), translations(language)
    assert whole.locale
    counts = {whole.locale.plural_form(count): count for count in _SAMPLE_COUNTS}
    messages: dict[str, str | dict[str, str]] = {}
    for message in whole:
        if PAGE_COMMENT not in message.auto_comments:
            continue
        if not isinstance(message.id, str):
            one, many = message.id
            messages[one] = {name: compiled.ngettext(one, many, n) for name, n in counts.items()}
        elif message.context:
            key = f"{message.context}\x04{message.id}"
            messages[key] = compiled.pgettext(message.context, message.id)
        else:
            messages[message.id] = compiled.gettext(message.id)
    return messages
