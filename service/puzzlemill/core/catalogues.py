"""The gettext catalogues: one `.po` file in `locales` for each language but English.

A catalogue is compiled in memory when it is first used, so there is no `.mo` file to keep in step.
"""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel.messages import Catalog

FOLDER = Path(__file__).with_name("locales")
SOURCE_LANGUAGE = "en"
PAGE_COMMENT = "On the page."
"""What a catalogue says of each message that the pages' JavaScript uses."""


def translated_languages() -> list[str]:
    """The codes of the languages that have a catalogue."""
    return sorted(path.stem for path in FOLDER.glob("*.po"))


def catalogue(code: str) -> "Catalog":
    # Babel is imported late so that a command in English does not spend time loading it.
    from babel.messages.pofile import read_po

    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


@cache
def translations(code: str) -> NullTranslations:
    if code == SOURCE_LANGUAGE:
        return NullTranslations()
    from babel.messages.mofile import write_mo

    compiled = BytesIO()
    write_mo(compiled, catalogue(code), use_fuzzy=False)
    return GNUTranslations(BytesIO(compiled.getvalue()))


def translatable(message: str) -> str:
    """Mark a constant for the catalogues. `Language.gettext` translates it where it is used."""
    return message
