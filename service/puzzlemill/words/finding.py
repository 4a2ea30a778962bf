"""From whatever a user gives as `words` to the list itself."""

import hashlib
import os
import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field

from puzzlemill.core.errors import InputError, unknown
from puzzlemill.core.messages import with_options
from puzzlemill.core.params import Options
from puzzlemill.core.record import canonical
from puzzlemill.core.sources import Sources
from puzzlemill.core.text import printable
from puzzlemill.core.warnings import collected_warnings, warn
from puzzlemill.words.account import UNNAMED
from puzzlemill.words.bundled import bundled, bundled_names, bundled_with
from puzzlemill.words.options import ReadingOptions
from puzzlemill.words.reading import Reading, read_inline, read_list
from puzzlemill.words.spelling import Spelling, read_language
from puzzlemill.words.word_list import WordList

HASH = re.compile("[0-9a-f]{64}")
_TEXT_KEY = "list_text"


class SpellingOptions(Options):
    """An option that is not given keeps the value that a stored or bundled list has."""

    language: Annotated[str, AfterValidator(read_language)] | None = Field(
        None, description="The list's language, such as tr or es, for its rules of spelling."
    )
    fold_accents: bool | None = Field(
        None, description="Write É as E, but keep the language's own letters, such as Spanish Ñ."
    )

    def over(self, spelling: Spelling) -> Spelling:
        """`spelling`, changed by whichever of these options are given."""
        folding = spelling.fold_accents if self.fold_accents is None else self.fold_accents
        return Spelling(self.language or spelling.language, folding)


class ListOptions(ReadingOptions, SpellingOptions):
    """How a list is read from its file, and how it is spelt into cells."""


class _ListText(ReadingOptions):
    list_text: str
    filename: str = Field(UNNAMED, max_length=200)


class Upload(NamedTuple):
    """A file that came as bytes, with the name that messages are to use for it."""

    data: bytes
    name: str


class WithOptions(NamedTuple):
    """A list that brings its own reading options, as one of `Sources.offered` must."""

    words: object
    options: ReadingOptions


def find_list(value: object, sources: Sources, options: SpellingOptions) -> WordList:
    """Like `find_reading`, but it gives only the list, and warns of the rest."""
    reading = find_reading(value, sources, options)
    for warning in reading.all_warnings:
        warn(warning)
    return reading.words


def find_reading(value: object, sources: Sources, options: SpellingOptions) -> Reading:
    """Read the list that a file, a bundled list's name, a hash or inline words stand for.

    Text with a line break in it is read as a file with that text would be. `options` may be
    `ListOptions`, which also say how a file is read.
    """
    found = _find(value, sources, options.over(Spelling()), ReadingOptions.among(options))
    return _respelt(found, options.over(found.words.spelling))


def _find(value: object, sources: Sources, spelling: Spelling, options: ReadingOptions) -> Reading:
    if isinstance(value, WordList):
        return Reading(value)
    if isinstance(value, WithOptions):
        return _find(value.words, sources, spelling, ReadingOptions.among(value.options))
    if isinstance(value, Upload):
        return _known_as(value.name, read_list(value.data, value.name, spelling, options))
    if isinstance(value, dict) and _TEXT_KEY in value:
        return _find(_with_own_options(value), sources, spelling, options)
    if isinstance(value, str) and value in bundled_names():
        return Reading(bundled(value))
    if isinstance(value, str) and HASH.fullmatch(value):
        return _find_by_hash(value, sources, spelling)
    if isinstance(value, dict) and {"word_list", "entries"} <= value.keys():
        return Reading(WordList.load(canonical(value), "words"))
    if not isinstance(value, str | os.PathLike) or (isinstance(value, str) and "\n" in value):
        return read_inline(value, spelling, options)
    try:
        data = sources.read(value)
    except InputError as error:
        if isinstance(value, str) and value.isalnum():
            raise InputError(f"{error} {unknown('bundled list', value, bundled_names())}") from None
        raise
    return _known_as(Path(value).name, _read_cached(data, os.fspath(value), spelling, options))


def _with_own_options(value: dict[str, Any]) -> WithOptions:
    """A list given as its text, with what to call it and how to read it."""
    text = _ListText.parse(value, Sources(), "key of a list's text")
    options = ReadingOptions.among(text).model_copy(update={"encoding": "utf-8"})
    return WithOptions(Upload(text.list_text.encode(), text.filename), options)


def _known_as(filename: str, reading: Reading) -> Reading:
    if filename != UNNAMED:
        reading.words.filename = printable(filename)
    return reading


def _find_by_hash(digest: str, sources: Sources, spelling: Spelling) -> Reading:
    if known := bundled_with(digest):
        return Reading(known)
    content = sources.stored(digest)
    if content is not None and hashlib.sha256(content).hexdigest() == digest:
        return _read_cached(content, digest, spelling, ReadingOptions())
    # The user chose what is offered, so unlike a name in a recipe it may be any file.
    anywhere = Sources(Path())
    guesses = ""
    for offer in sources.offered:
        found = _find(offer, anywhere, spelling, ReadingOptions())
        if found.words.digest != digest:
            found = _respelt(found, spelling)
        if found.words.digest == digest:
            return Reading(found.words)  # The hash proves every guess right.
        guesses += " " + found.guesses if found.guesses else ""
    fate = "is not here" if content is None else "is damaged: its content has another hash"
    advice = with_options("Give the list itself as {words}.")
    raise InputError(f"The word list {digest} {fate}. " + advice + guesses)


def _respelt(reading: Reading, spelling: Spelling) -> Reading:
    with collected_warnings() as warnings:
        words = reading.words.respelt(spelling)
    words.filename = reading.words.filename
    return reading._replace(words=words, warnings=(*reading.warnings, *warnings))


@lru_cache(maxsize=4)
def _read_cached(data: bytes, name: str, spelling: Spelling, options: ReadingOptions) -> Reading:
    """Cached by content, so that a process reads a large list once, and sees any edit.

    A `Reading` holds its own warnings, so each request that finds it here is told them.
    """
    return read_list(data, name, spelling, options)
