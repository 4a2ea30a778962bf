"""`make`: one puzzle from a seed or a stored recipe, with no bank."""

from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer

from puzzlemill.api.pictures import PictureOptions
from puzzlemill.api.records import MakeOptions, make_one, stored_word_list
from puzzlemill.cli import terminal
from puzzlemill.cli.by_kind import by_kind
from puzzlemill.cli.flags import Command, flags_of, parameter_flags, setting_flags, with_flags
from puzzlemill.cli.pictures import Format, write_record
from puzzlemill.core.documents import documents, located, open_text
from puzzlemill.core.engine import AnyEngine
from puzzlemill.core.errors import InputError, unknown
from puzzlemill.core.record import Recipe, Record, shaped
from puzzlemill.core.settings import Settings
from puzzlemill.core.sources import Sources
from puzzlemill.engines import engine_for, kinds
from puzzlemill.generation.exported import sources_beside
from puzzlemill.generation.replay import Replayer

RecipeFile: TypeAlias = Annotated[
    Path | None,
    typer.Option("--recipe", metavar="FILE", help="A recipe or whole record; - reads it."),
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
            if given:
                raise InputError("A recipe has its own seed and parameters. Give none beside it.")
            record = _from_recipe(recipe, engine.kind, words, settings)
        else:
            record = make_one(engine.kind, given, Sources(Path(), partial(_stored, settings)))
            if given.get("seed") != record["recipe"]["seed"]:
                terminal.tell(f"Seed {record['recipe']['seed']}")
        write_record(record, format, picture)

    return make


app = typer.Typer()
_make = by_kind(_make_for)
app.add_typer(_make, name="make")


@_make.callback(invoke_without_command=True)
@with_flags(picture=flags_of(PictureOptions), settings=setting_flags("db"))
def _make_any(
    context: typer.Context,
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
        if recipe or words or settings or picture or format != "json":
            raise InputError(f"Flags go after the kind: make {context.invoked_subcommand} --…")
    elif recipe:
        write_record(_from_recipe(recipe, None, words or [], settings), format, picture)
    else:
        raise InputError(f"Give a kind ({', '.join(kinds())}) or --recipe.")


def _from_recipe(
    file: Path, kind: str | None, words: list[Path], settings: dict[str, Any]
) -> Record:
    with open_text(file) as lines:
        found = documents(lines, str(file))
        _, value = next(found, ("", None))
        if next(found, None):
            raise InputError(f"{file} has several records. `puzzlemill replay --file` takes those.")
    beside = sources_beside(file, words)
    sources = (
        beside
        if words
        else replace(
            beside, stored=lambda digest: beside.stored(digest) or _stored(settings, digest)
        )
    )
    with located(str(file)):
        given = shaped(value, dict[str, Any], "a recipe")
        recipe = shaped(given.get("recipe", given), Recipe, "a recipe")
        return Replayer(sources).make(kind or given.get("kind") or _kind_of(recipe), recipe)


def _kind_of(recipe: Recipe) -> str:
    """A bare recipe names no kind, so its generator has to tell."""
    name, offered = (
        recipe["generator"],
        {kind: engine_for(kind).generator_names for kind in kinds()},
    )
    owners = [kind for kind, names in offered.items() if name in names]
    if not owners:
        raise unknown("generator", name, chain(*offered.values()))
    if len(owners) > 1:
        raise InputError(
            f"{' and '.join(owners)} each have a generator {name}. Say which: make KIND --recipe"
        )
    return owners[0]


def _stored(settings: dict[str, Any], digest: str) -> bytes | None:
    return stored_word_list(digest, Settings.load(**settings))
