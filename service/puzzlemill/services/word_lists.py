"""Word lists: reading a user's file, storing it, and finding the lists that recipes name."""

from dataclasses import dataclass
from functools import lru_cache

from puzzlemill.bank import word_lists as word_list_rows
from puzzlemill.core.errors import NotFoundError
from puzzlemill.core.results import MessageText, result
from puzzlemill.services.store import Store
from puzzlemill.words.bundled import bundled, bundled_names, bundled_with
from puzzlemill.words.finding import ListOptions, find_list, find_reading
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
    store.database.write(word_list_rows.upload, reading.words, store.only_bank)
    account = [finding.sentence for finding in reading.account]
    summary = vars(_summary(reading.words))
    return StoredWordList(**summary, warnings=reading.all_warnings, account=account)


def list_word_lists(
    store: Store, after: str | None = None, limit: int | None = None
) -> WordListPage:
    """The bundled lists, and then the stored ones by hash. `limit` counts only the stored."""
    found = []
    if store.database.may_exist():
        most = limit and limit + 1
        found = store.database.read(word_list_rows.digests, after or "", most, store.only_bank)
    page = found[:limit]
    summaries = [] if after else [_summary(bundled(name), name) for name in bundled_names()]
    summaries += [_stored_summary(store, digest) for digest in page if not bundled_with(digest)]
    return WordListPage(summaries, page[-1] if found != page else None)


def word_list_content(store: Store, digest: str) -> bytes:
    """A list as it is stored: the JSON whose SHA-256 is its hash."""
    if content := store.stored_word_list(digest):
        return content
    if words := bundled_with(digest):
        return words.content
    raise NotFoundError(f"There is no word list {digest}.", "hash")


@lru_cache(maxsize=10_000)
def _stored_summary(store: Store, digest: str) -> WordListSummary:
    """Cached, since a stored list never changes and may be large."""
    return _summary(find_list(digest, store.sources, ListOptions()))


def _summary(words: WordList, name: str | None = None) -> WordListSummary:
    return WordListSummary(
        hash=words.digest,
        name=name,
        words=len(words.entries),
        language=words.spelling.language,
        fold_accents=words.spelling.fold_accents,
        first=[entry.answer for entry in words.entries[:_FIRST_ANSWERS]],
    )
