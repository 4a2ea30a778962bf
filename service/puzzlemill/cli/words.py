"""`words`: listing, showing, storing and building word lists."""

import csv
import io
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeAlias, get_args

import typer

from puzzlemill.api.records import stored_word_list
from puzzlemill.bank import word_lists
from puzzlemill.bank.database import Database
from puzzlemill.cli import terminal
from puzzlemill.cli.flags import flags_of, setting_flags, with_flags
from puzzlemill.core.settings import Settings
from puzzlemill.core.sources import Sources
from puzzlemill.core.text import counted
from puzzlemill.export.files import whole_file
from puzzlemill.words.building import Dialect, build_rows
from puzzlemill.words.bundled import bundled, bundled_names
from puzzlemill.words.finding import SpellingOptions, find_list
from puzzlemill.words.word_list import WordList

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
    database = Database(Settings.load(**settings))
    names = {bundled(name).digest: name for name in bundled_names()}
    stored = database.read(word_lists.digests) if database.may_exist() else []
    sources = word_lists.sources_in(database)
    terminal.write_table(
        ["NAME", "WORDS", "LANGUAGE", "HASH", "FIRST WORDS"],
        (
            _summary(names.get(digest, "(stored)"), find_list(digest, sources, SpellingOptions()))
            for digest in dict.fromkeys([*names, *stored])
        ),
    )


@_words.command()
@with_flags(spelling=flags_of(SpellingOptions), settings=setting_flags("db"))
def show(
    name: List,
    spelling: dict[str, Any],
    settings: dict[str, Any],
    as_json: Annotated[bool, typer.Option("--json", help="Print it as it is stored.")] = False,
) -> None:
    """Show a list as Puzzlemill reads it."""
    words = _find(name, spelling, settings)
    if as_json:
        terminal.write(words.content)
        return
    terminal.write_table(
        ["WORD", "CELLS", "ANSWER", "SCORE", "CLUE"],
        ((each.word, each.length, each.answer, each.score, each.clue) for each in words.entries),
    )


@_words.command()
@with_flags(spelling=flags_of(SpellingOptions), settings=setting_flags("db"))
def store(name: List, spelling: dict[str, Any], settings: dict[str, Any]) -> None:
    """Store a list, and print the hash by which --words then finds it."""
    words = _find(name, spelling, settings)
    Database(Settings.load(**settings)).write(word_lists.store, words)
    terminal.tell(f"Stored {counted(len(words.entries), 'word')}.")
    print(words.digest)


@_words.command()
def build(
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
    blocks = [find_list(path, Sources(Path()), SpellingOptions()) for path in block or []]
    blocked = [entry.word for words in blocks for entry in words.entries]
    rows = [row[1:] for row in build_rows(wordnet, scowl, size, dialect, blocked)]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([("word", "clue", "score"), *rows])
    with whole_file(out) as file:
        file.write(text.getvalue().encode())
    terminal.tell(f"Wrote {counted(len(rows), 'word')} to {out}.")


def _find(name: str, spelling: dict[str, Any], settings: dict[str, Any]) -> WordList:
    sources = Sources(Path(), partial(stored_word_list, settings=Settings.load(**settings)))
    return find_list(name, sources, SpellingOptions.parse(spelling, sources))


def _summary(name: str, words: WordList) -> list[str]:
    folding = ", folded" if words.spelling.fold_accents else ""
    first = ", ".join(entry.answer for entry in words.entries[:3])
    return [
        name,
        f"{len(words.entries):,}",
        words.spelling.language + folding,
        words.digest,
        first,
    ]
