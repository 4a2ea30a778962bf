"""Word lists: reading a user's file, storing it, and finding the lists that recipes name."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import filterfalse

from puzzlemill.bank import word_lists as word_list_rows
from puzzlemill.bank.word_lists import Label
from puzzlemill.core.errors import InUseError, NotFoundError
from puzzlemill.core.results import MessageText, result
from puzzlemill.core.sources import Sources
from puzzlemill.services.store import Store
from puzzlemill.words.bundled import bundled, bundled_names, bundled_with
from puzzlemill.words.finding import HASH, ListOptions, find_list, find_reading
from puzzlemill.words.reading import Reading
from puzzlemill.words.word_list import WordList

_FIRST_ANSWERS = 3


@result
@dataclass(frozen=True)
class WordListSummary:
    hash: str
    """What a job gives as `words`."""
    name: str | None
    """Only a bundled list has one."""
    words: int
    language: str
    fold_accents: bool
    first: list[str]
    """Its first few answers."""
    filename: str | None
    """The file that it was stored from, if that is known."""
    stored_at: str | None
    """When, in ISO 8601, if that is known."""
    in_use: bool
    """Whether a job uses it, so that it cannot be removed. A bundled list always counts as used."""


@dataclass(frozen=True)
class StoredWordList(WordListSummary):
    warnings: list[MessageText]
    """If anything about the file was guessed, the first says what, and which option settles it."""
    account: list[MessageText]
    """How the file was read: its sheet, encoding, separator, header and columns."""


@result
@dataclass(frozen=True)
class WordListPage:
    word_lists: list[WordListSummary]
    """The first page begins with the bundled lists."""
    next: str | None
    """The `after` of the next page, if there is one."""


def read_word_list(store: Store, source: object, options: ListOptions) -> Reading:
    """The list in an `Upload`, or in whatever a job may give as `words`, and how it was read."""
    return find_reading(source, store.sources, options)


def store_word_list(store: Store, source: object, options: ListOptions) -> StoredWordList:
    """Read a list and keep it under its hash. Equal lists share one."""
    reading = read_word_list(store, source, options)
    label = store.database.write(word_list_rows.upload, reading.words, store.only_bank)
    used = store.database.read(word_list_rows.used_by_jobs, store.only_bank)
    account = [finding.sentence for finding in reading.account]
    summary = vars(_labelled(_summary(reading.words), label, used))
    return StoredWordList(**summary, warnings=reading.all_warnings, account=account)


def list_word_lists(
    store: Store, after: str | None = None, limit: int | None = None
) -> WordListPage:
    """The bundled lists, and then the stored ones by hash. `limit` counts only the stored."""
    summaries = [] if after else [_summary(bundled(name), name) for name in bundled_names()]
    if not store.database.may_exist():
        return WordListPage(summaries, None)
    read, bank = store.database.read, store.only_bank
    found = read(word_list_rows.digests, after or "", limit and limit + 1, bank)
    labels, used = read(word_list_rows.labels, bank), read(word_list_rows.used_by_jobs, bank)
    page = found[:limit]
    for digest in filterfalse(bundled_with, page):
        with suppress(NotFoundError):  # It was removed just now.
            label = labels.get(digest, Label())
            summaries.append(_labelled(_stored_summary(store, digest), label, used))
    return WordListPage(summaries, page[-1] if found != page else None)


def remove_word_list(store: Store, digest: str) -> WordListSummary:
    """Remove a stored list, and describe it. Raises `InUseError` if a job uses it."""
    if digest in bundled_names() or bundled_with(digest):
        raise InUseError("A bundled list cannot be removed.")
    if not HASH.fullmatch(digest) or not store.stored_word_list(digest):
        raise word_list_rows.no_such_list(digest)
    label = store.database.read(word_list_rows.labels, store.only_bank).get(digest, Label())
    summary = _labelled(_stored_summary(store, digest), label, used=())
    store.database.write(word_list_rows.remove, digest, store.only_bank)
    return summary


def word_list_content(store: Store, digest: str) -> bytes:
    """A list as it is stored: the JSON whose SHA-256 is its hash."""
    if content := store.stored_word_list(digest):
        return content
    if words := bundled_with(digest):
        return words.content
    raise word_list_rows.no_such_list(digest)


@lru_cache(maxsize=10_000)
def _stored_summary(store: Store, digest: str) -> WordListSummary:
    """Cached, since a stored list never changes and may be large."""
    content = word_list_content(store, digest)
    return _summary(find_list(digest, Sources(stored=lambda _: content), ListOptions()))


def _labelled(summary: WordListSummary, label: Label, used: Collection[str]) -> WordListSummary:
    in_use = summary.hash in used or bundled_with(summary.hash) is not None
    return replace(summary, filename=label.filename, stored_at=label.stored_at, in_use=in_use)


def _summary(words: WordList, name: str | None = None) -> WordListSummary:
    return WordListSummary(
        hash=words.digest,
        name=name,
        words=len(words.entries),
        language=words.spelling.language,
        fold_accents=words.spelling.fold_accents,
        first=[entry.answer for entry in words.entries[:_FIRST_ANSWERS]],
        filename=None,
        stored_at=None,
        in_use=True,
    )
