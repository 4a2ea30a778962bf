"""`words`: listing, showing, storing, removing and building word lists."""

import csv
import io
from pathlib import Path
from typing import Annotated, Any, TypeAlias, get_args

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.flags import flags_of, setting_flags, with_flags
from puzzlemill.core.sources import Sources
from puzzlemill.core.text import counted
from puzzlemill.export.files import require_apart, whole_file
from puzzlemill.services import word_lists
from puzzlemill.services.store import Store
from puzzlemill.services.word_lists import WordListSummary
from puzzlemill.words.building import Dialect, build_rows
from puzzlemill.words.finding import ListOptions, find_list
from puzzlemill.words.options import ReadingOptions

List: TypeAlias = Annotated[
    str, typer.Argument(metavar="LIST", help="A file, a bundled list's name or a stored hash.")
]

app = typer.Typer()
_words = typer.Typer(no_args_is_help=True)
app.add_typer(_words, name="words")


@_words.command("list")
@with_flags(settings=setting_flags("db"))
def list_lists(settings: dict[str, Any]) -> None:
    """List the bundled lists, which are model-written, and the stored ones."""
    found = word_lists.list_word_lists(Store.open(**settings)).word_lists
    headings = ["NAME", "WORDS", "LANGUAGE", "HASH", "FIRST WORDS", "FILE", "STORED"]
    terminal.write_table(headings, map(_row, found))


@_words.command()
@with_flags(options=flags_of(ListOptions), settings=setting_flags("db"))
def show(
    name: List,
    options: dict[str, Any],
    settings: dict[str, Any],
    as_json: Annotated[bool, typer.Option("--json", help="Print it as it is stored.")] = False,
) -> None:
    """Show how a list's file is read, on standard error, and then the list."""
    reading = word_lists.read_word_list(Store.open(**settings), name, ListOptions.take(options))
    for finding in reading.account:
        terminal.tell(finding.sentence)
    terminal.warn(reading.warnings)
    words = reading.words
    if as_json:
        terminal.write(words.content)
        return
    terminal.write_table(
        ["WORD", "CELLS", "ANSWER", "SCORE", "CLUE"],
        ((each.word, each.length, each.answer, each.score, each.clue) for each in words.entries),
    )


@_words.command()
@with_flags(options=flags_of(ListOptions), settings=setting_flags("db"))
def store(name: List, options: dict[str, Any], settings: dict[str, Any]) -> None:
    """Store a list, and print the hash by which --words then finds it."""
    stored = word_lists.store_word_list(Store.open(**settings), name, ListOptions.take(options))
    terminal.warn(stored.warnings)
    terminal.tell(f"Stored {counted(stored.words, 'word')}.")
    print(stored.hash)


@_words.command()
@with_flags(settings=setting_flags("db"))
def remove(
    digest: Annotated[str, typer.Argument(metavar="HASH", help="As `words list` shows it.")],
    settings: dict[str, Any],
) -> None:
    """Remove a stored list, unless a job uses it."""
    removed = word_lists.remove_word_list(Store.open(**settings), digest)
    terminal.tell(f"Removed {removed.filename or 'a list'}, of {counted(removed.words, 'word')}.")


@_words.command()
@with_flags(reading=flags_of(ReadingOptions))
def build(
    reading: dict[str, Any],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The CSV file to write.")],
    size: Annotated[
        int, typer.Option(min=10, max=95, help="SCOWL's size: 35 is small, 70 large.")
    ] = 50,
    dialect: Annotated[
        Dialect, typer.Option(help=f"Whose spelling: {', '.join(get_args(Dialect))}.")
    ] = "american",
    block: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A list of words to keep out of answers and clues."),
    ] = None,
    wordnet: Annotated[Path, typer.Option(metavar="FOLDER", help="WordNet's folder.")] = Path(
        "/usr/share/wordnet"
    ),
    scowl: Annotated[Path, typer.Option(metavar="FOLDER", help="SCOWL's folder.")] = Path(
        "/usr/share/dict/scowl"
    ),
) -> None:
    """Build a large clued list from your own WordNet and SCOWL, whose licences then apply to it."""
    options = ListOptions.take(reading)
    for path in block or []:
        require_apart(out, path, "a list of blocked words")
    blocks = [find_list(path, Sources(Path()), options) for path in block or []]
    blocked = [entry.word for words in blocks for entry in words.entries]
    built = build_rows(wordnet, scowl, size, dialect, blocked)
    rows = [(row.answer, row.clue, row.score) for row in built]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([("word", "clue", "score"), *rows])
    with whole_file(out) as file:
        file.write(text.getvalue().encode())
    terminal.tell(f"Wrote {counted(len(rows), 'word')} to {out}.")


def _row(summary: WordListSummary) -> list[str]:
    language = summary.language + (", folded" if summary.fold_accents else "")
    first = ", ".join(summary.first)
    label = summary.filename or "", (summary.stored_at or "").partition("T")[0]
    return [summary.name or "(stored)", f"{summary.words:,}", language, summary.hash, first, *label]
