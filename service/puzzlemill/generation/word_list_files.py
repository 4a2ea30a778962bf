"""Where the word lists of exported records are found."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from puzzlemill.core.sources import Sources, read_file
from puzzlemill.words.finding import WithOptions
from puzzlemill.words.options import ReadingOptions


def word_list_file(records: Path, digest: str) -> Path:
    return Path(f"{records}.words") / f"{digest}.json"


def sources_beside(
    records: Path | None,
    words: Sequence[object],
    options: ReadingOptions,
    elsewhere: Callable[[str], bytes | None] = lambda digest: None,
) -> Sources:
    """The lists that an export wrote beside `records`, those stored `elsewhere`, and `words`.

    Each of `words` is a list, a file, or a folder of files such as an export's. `options` say
    how those files are read.
    """

    def stored(digest: str) -> bytes | None:
        file = word_list_file(records, digest) if records and digest.isalnum() else None
        return read_file(file) if file and file.is_file() else elsewhere(digest)

    offered: list[object] = []
    for each in words:
        if isinstance(each, str | os.PathLike) and "\n" not in str(each):
            path = Path(each).absolute()
            offered += sorted(path.glob("*.json")) if path.is_dir() else [path]
        else:
            offered.append(each)
    return Sources(stored=stored, offered=[WithOptions(each, options) for each in offered])
