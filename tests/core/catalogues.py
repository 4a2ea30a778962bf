"""Bring each catalogue up to date with the messages in the source. `make catalogues` runs this.

Arguments are the codes of languages to add.
"""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

import puzzlemill
from puzzlemill.core.catalogues import FOLDER, translated_languages

KEYWORDS = {name: DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext")}
KEYWORDS["translatable"] = None
HEADER = """\
# Puzzlemill's wording in one language. `make catalogues` adds and removes messages.
# Keep every {placeholder}. {count:,} groups digits with commas, and {count} does not.
# {name:.0} prints nothing, for a phrase that the translation leaves out."""


def source_messages():
    template = Catalog()
    for _, _, message, comments, context in extract_from_dir(
        Path(puzzlemill.__file__).parent,
        keywords=KEYWORDS,
        comment_tags=["Translators:"],
        strip_comment_tags=True,
    ):
        template.add(message, auto_comments=comments, context=context)
    return template


def read(code):
    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(code, catalogue):
    with (FOLDER / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True)


def empty(code):
    return Catalog(
        code,
        header_comment=HEADER,
        project="Puzzlemill",
        version=puzzlemill.__version__,
        msgid_bugs_address=" ",
        last_translator="The Puzzlemill authors",
        language_team="The Puzzlemill authors",
        fuzzy=False,
    )


def update(new_languages):
    template = source_messages()
    catalogues = {code: empty(code) for code in new_languages}
    catalogues |= {code: read(code) for code in translated_languages()}
    for code, catalogue in catalogues.items():
        catalogue.update(template, update_creation_date=False)
        write(code, catalogue)


if __name__ == "__main__":
    update(sys.argv[1:])
