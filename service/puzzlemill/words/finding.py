"""From whatever a user gives as `words` to the list itself."""

import hashlib
import os
import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from puzzlemill.core.errors import InputError, unknown
from puzzlemill.core.messages import with_options
from puzzlemill.core.params import Options
from puzzlemill.core.record import canonical
from puzzlemill.core.sources import Sources
from puzzlemill.words.bundled import bundled, bundled_names, bundled_with
from puzzlemill.words.reading import read_inline, read_list
from puzzlemill.words.spelling import Spelling, read_language
from puzzlemill.words.word_list import WordList

_HASH = re.compile("[0-9a-f]{64}")


class SpellingOptions(Options):
    """What is not given stays as a stored or bundled list has it."""

    language: Annotated[str, AfterValidator(read_language)] | None = Field(
        None, description="The list's language, such as tr or es, for its rules of spelling."
    )
    fold_accents: bool | None = Field(
        None, description="Write É as E, but keep the language's own letters, such as Spanish Ñ."
    )

    def over(self, spelling: Spelling) -> Spelling:
        folding = spelling.fold_accents if self.fold_accents is None else self.fold_accents
        return Spelling(self.language or spelling.language, folding)


def find_list(value: object, sources: Sources, options: SpellingOptions) -> WordList:
    """The list that a file name, a bundled list's name, a hash or inline words stand for.

    Text with a line break in it is read as a file with that text would be.
    """
    found = _found(value, sources, options.over(Spelling()))
    return found.respelt(options.over(found.spelling))


def _found(value: object, sources: Sources, spelling: Spelling) -> WordList:
    if isinstance(value, WordList):
        return value
    if isinstance(value, str) and value in bundled_names():
        return bundled(value)
    if isinstance(value, str) and _HASH.fullmatch(value):
        return _by_hash(value, sources, spelling)
    if isinstance(value, str) and "\n" in value:
        return read_list(value.encode(errors="surrogatepass"), "words", spelling)
    if isinstance(value, dict) and {"word_list", "entries"} <= value.keys():
        return WordList.load(canonical(value), "words")
    if not isinstance(value, str | os.PathLike):
        return read_inline(value, spelling)
    try:
        data = sources.read(value)
    except InputError as error:
        if isinstance(value, str) and value.isalnum():
            raise InputError(f"{error} {unknown('bundled list', value, bundled_names())}") from None
        raise
    return _from_file(data, os.fspath(value), spelling)


def _by_hash(digest: str, sources: Sources, spelling: Spelling) -> WordList:
    if known := bundled_with(digest):
        return known
    content = sources.stored(digest)
    if content is not None and hashlib.sha256(content).hexdigest() == digest:
        return _from_file(content, digest, spelling)
    # Whatever is offered was chosen by the user, unlike a name in a recipe, so may be any file.
    anywhere = Sources(Path())
    for offer in sources.offered:
        candidate = _found(offer, anywhere, spelling)
        if (
            candidate.digest == digest
            or (candidate := candidate.respelt(spelling)).digest == digest
        ):
            return candidate
    fate = "is not here" if content is None else "is damaged: its content has another hash"
    advice = with_options("Give the list itself as {words}.")
    raise InputError(f"The word list {digest} {fate}. " + advice)


@lru_cache(maxsize=4)
def _from_file(data: bytes, name: str, spelling: Spelling) -> WordList:
    """Cached by content, so that a process reads a large list once, and sees any edit."""
    return read_list(data, name, spelling)
