"""The languages in which puzzles are worded: English, and each that has a catalogue.

A message is written in English, with `str.format` placeholders, and its values are keywords:
`language.gettext("The route that works is {route}", route=route)`. After adding or changing one,
run `make catalogues` and translate it.
"""

from collections.abc import Iterable
from enum import StrEnum
from functools import reduce
from typing import Annotated, TypeAlias

from pydantic import Field

from puzzlemill.core.catalogues import (
    SOURCE_LANGUAGE,
    translatable,
    translated_languages,
    translations,
)
from puzzlemill.core.record import Difficulty
from puzzlemill.core.surface import Surface

_DIFFICULTIES: dict[Difficulty, str] = {
    "easy": translatable("easy"),
    "medium": translatable("medium"),
    "hard": translatable("hard"),
    "expert": translatable("expert"),
}


class Language(StrEnum):
    """The language of a puzzle's rules, captions and questions."""

    ENGLISH = SOURCE_LANGUAGE
    CHINESE = "zh"
    # Each further catalogue adds a member: es.po gives `Language.ES`.
    vars().update({code.upper(): code for code in translated_languages() if code != "zh"})

    def gettext(self, message: str, /, **values: object) -> str:
        return translations(self).gettext(message).format(**values)

    def ngettext(self, singular: str, plural: str, count: int, /, **values: object) -> str:
        """The message in the plural form that suits `count`, which also fills `{count}`."""
        return translations(self).ngettext(singular, plural, count).format(count=count, **values)

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        """A message whose English has several meanings, of which `context` names one."""
        return translations(self).pgettext(context, message).format(**values)

    def __call__(self, english: str, chinese: str) -> str:
        """For a plug-in, which has no catalogue. Every language but Chinese gets the English."""
        return chinese if self is Language.CHINESE else english

    def sentences(self, *sentences: str) -> str:
        """Join sentences into a paragraph, leaving out empty ones."""

        def join(first: str, second: str) -> str:
            # Translators: Two sentences of one paragraph.
            return self.gettext("{first} {second}", first=first, second=second)

        return reduce(join, [sentence for sentence in sentences if sentence] or [""])

    def listed(self, items: Iterable[str]) -> str:
        # Translators: What stands between the items of a list.
        return self.pgettext("list", ", ").join(items)

    def difficulty(self, difficulty: Difficulty) -> str:
        return self.gettext(_DIFFICULTIES[difficulty])

    def surface(self, surface: Surface) -> str:
        return self.gettext(surface.title)


ENGLISH = Language.ENGLISH

LanguageOption: TypeAlias = Annotated[Language, Field(description="The language of the wording.")]
"""The type of every `lang` option. It takes a code, such as "zh"."""
