"""`make`: one puzzle from a seed or a stored recipe, with no bank."""

from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.by_kind import by_kind
from puzzlemill.cli.flags import Command, flags_of, parameter_flags, setting_flags, with_flags
from puzzlemill.cli.pictures import Format, write_record
from puzzlemill.core.documents import documents, located, open_text
from puzzlemill.core.engine import AnyEngine
from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import compiled_when_hot
from puzzlemill.core.record import Record
from puzzlemill.core.sources import Sources
from puzzlemill.engines import kinds
from puzzlemill.generation.word_list_files import sources_beside
from puzzlemill.services.pictures import PictureOptions
from puzzlemill.services.records import MakeOptions, make_from_recipe, make_record
from puzzlemill.services.store import local_sources
from puzzlemill.words.options import ReadingOptions

RecipeFile: TypeAlias = Annotated[
    Path | None,
    typer.Option("--recipe", metavar="FILE", help="A recipe or record; - for standard input."),
]


def _make_for(engine: AnyEngine) -> Command:
    @with_flags(
        given=flags_of(MakeOptions) | parameter_flags(engine),
        picture=flags_of(PictureOptions),
        settings=setting_flags("db"),
    )
    def make(
        given: dict[str, Any],
        picture: dict[str, Any],
        settings: dict[str, Any],
        recipe: RecipeFile = None,
        format: Format = "json",
    ) -> None:
        if recipe:
            words = [given.pop("words")] if "words" in given else []
            reading = ReadingOptions.take(given)
            if given:
                raise InputError("A recipe has its own seed and parameters. Give none beside it.")
            record = _from_recipe(recipe, engine.kind, words, reading, settings)
        else:
            with compiled_when_hot():
                made = make_record(engine.kind, given, local_sources(**settings))
            terminal.warn(made.warnings)
            record = made.record
            if given.get("seed") != record["recipe"]["seed"]:
                terminal.tell(f"Seed {record['recipe']['seed']}")
        write_record(record, format, picture)

    return make


app = typer.Typer()
_make = by_kind(_make_for)
app.add_typer(_make, name="make")


@_make.callback(invoke_without_command=True)
@with_flags(
    picture=flags_of(PictureOptions), reading=flags_of(ReadingOptions), settings=setting_flags("db")
)
def _make_any(
    context: typer.Context,
    reading: dict[str, Any],
    picture: dict[str, Any],
    settings: dict[str, Any],
    recipe: RecipeFile = None,
    words: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A word list that the recipe needs.")
    ] = None,
    format: Format = "json",
) -> None:
    """Give a KIND and then its flags, or --recipe."""
    if context.invoked_subcommand:
        if recipe or words or reading or settings or picture or format != "json":
            raise InputError(f"Flags go after the kind: make {context.invoked_subcommand} --…")
    elif recipe:
        record = _from_recipe(recipe, None, words or [], ReadingOptions.take(reading), settings)
        write_record(record, format, picture)
    else:
        raise InputError(f"Give a kind ({', '.join(kinds())}) or --recipe.")


def _from_recipe(
    file: Path,
    kind: str | None,
    words: list[Path],
    reading: ReadingOptions,
    settings: dict[str, Any],
) -> Record:
    with open_text(file) as lines:
        found = documents(lines, str(file))
        _, value = next(found, ("", None))
        if next(found, None):
            raise InputError(f"{file} has several records. `puzzlemill replay --file` takes those.")
    elsewhere = Sources() if words else local_sources(**settings)
    sources = sources_beside(file, words, reading, elsewhere.stored)
    with located(str(file)):
        return make_from_recipe(value, kind, sources)
