"""`dump`, `load` and `delete-bank`: a bank as a whole."""

from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.flags import AsJson, flags_of, setting_flags, with_flags
from puzzlemill.cli.progress import watched
from puzzlemill.core.errors import InputError
from puzzlemill.core.text import counted
from puzzlemill.export.destination import path_or_stream
from puzzlemill.generation.request import WaitOptions
from puzzlemill.services import banks, dumps
from puzzlemill.services.store import Store
from puzzlemill.words.options import ReadingOptions

app = typer.Typer()


@app.command()
@with_flags(given=flags_of(dumps.DumpOptions), settings=setting_flags("db", "bank"))
def dump(
    out: Annotated[Path, typer.Option(metavar="FILE", help="A file, or - for standard output.")],
    given: dict[str, Any],
    settings: dict[str, Any],
    as_json: AsJson = False,
) -> None:
    """It is the bank at one moment, even while workers write."""
    store, is_piped = Store.open(**settings), not isinstance(path_or_stream(out), Path)
    if is_piped and as_json:
        raise InputError("--json and --out - would both use standard output.")
    steps = dumps.dump_bank(store, store.settings.bank, out, dumps.DumpOptions.take(given))
    dumped = watched("Dumping", steps)
    terminal.warn(dumped.warnings)
    summary = f"Dumped {counted(dumped.puzzles, 'puzzle')} of {dumped.bank}. Digest {dumped.digest}"
    if as_json:
        terminal.write_result(dumped)
    else:
        (terminal.tell if is_piped else print)(summary)


@app.command()
@with_flags(
    waiting=flags_of(WaitOptions, without=["no_wait"]),
    reading=flags_of(ReadingOptions),
    settings=setting_flags("db", "bank"),
)
def load(
    file: Annotated[Path, typer.Argument(help="A dump or a jsonl export; - for standard input.")],
    waiting: dict[str, Any],
    reading: dict[str, Any],
    settings: dict[str, Any],
    words: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A word list that an export needs. May be repeated."),
    ] = None,
) -> None:
    """A dump's bank must not exist yet, and keeps its name unless --bank gives another."""
    store, options = Store.open(**settings), WaitOptions.take(waiting)
    steps = dumps.load_file(
        store,
        store.settings.named_bank,
        file,
        words or [],
        options.workers,
        ReadingOptions.take(reading),
    )
    loaded = watched("Loading", steps)
    terminal.warn(loaded.warnings)
    if options.as_json:
        terminal.write_result(loaded)
        return
    more = f"Digest {loaded.digest}" if loaded.digest else f"It had {loaded.known:,} already."
    print(f"Loaded {counted(loaded.puzzles, 'puzzle')} into {loaded.bank}. {more}")


@app.command("delete-bank")
@with_flags(settings=setting_flags("db"))
def delete_bank(
    name: Annotated[str, typer.Argument(help="The bank's name.")],
    settings: dict[str, Any],
    yes: Annotated[
        bool, typer.Option("--yes", help="Needed, since this cannot be undone.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    store = Store.open(**settings | {"bank": name})
    if not yes:
        raise InputError(f"Deleting the bank {name!r} cannot be undone. To go ahead, add --yes.")
    deleted = banks.delete_bank(store, name)
    if as_json:
        terminal.write_result(deleted)
    else:
        print(f"Deleted the bank {name}, with {counted(deleted.puzzles, 'puzzle')}.")
