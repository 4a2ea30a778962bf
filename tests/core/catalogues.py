"""Bring each catalogue up to date with the messages in the source. `make catalogues` runs this.

Arguments are the codes of languages to add.
"""

import json
import re
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import write_po

import puzzlemill
from puzzlemill.core.catalogues import FOLDER, PAGE_COMMENT, translated_languages
from puzzlemill.core.catalogues import catalogue as read

KEYWORDS = {name: DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext")}
KEYWORDS["translatable"] = None
HEADER = """\
# Puzzlemill's wording in one language. `make catalogues` adds and removes messages.
# Keep every {placeholder}. {count:,} groups digits with commas, and {count} does not.
# {name:.0} prints nothing, for a phrase that the translation leaves out."""
PACKAGE = Path(puzzlemill.__file__).parent
# Babel's own reader of JavaScript skips a call that stands among the arguments of another.
LITERAL = r'"(?:[^"\\\n]|\\.)*"'
TEXT = rf"{LITERAL}(?:\s*\+\s*{LITERAL})*"
CALL = re.compile(rf"(?<![\w.])(t|tn|tp|translatable)\(\s*({TEXT})(?:,\s*({TEXT}))?")


def script_messages(script):
    """The message and the context of each call of `static/language.js`."""
    for function, *texts in CALL.findall(script):
        first, second = ("".join(map(json.loads, re.findall(LITERAL, text))) for text in texts)
        yield {"tn": ((first, second), None), "tp": (second, first)}.get(function, (first, None))


def source_messages():
    template = Catalog()
    for _, _, message, comments, context in extract_from_dir(
        PACKAGE,
        keywords=KEYWORDS,
        comment_tags=["Translators:"],
        strip_comment_tags=True,
    ):
        template.add(message, auto_comments=comments, context=context)
    for path in sorted(PACKAGE.rglob("*.js")):
        for message, context in script_messages(path.read_text(encoding="utf-8")):
            template.add(message, auto_comments=[PAGE_COMMENT], context=context)
    return template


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
