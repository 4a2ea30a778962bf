"""`make`: one puzzle from a seed or a stored recipe, with no bank."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer

from puzzlemill.api.records import stored_word_list
from puzzlemill.cli import terminal
from puzzlemill.cli.by_kind import by_kind
from puzzlemill.cli.flags import Command, parameter_flags, setting_flags, with_flags
from puzzlemill.cli.pictures import Animated, Format, Solved, write_record
from puzzlemill.core.documents import documents, located, open_text
from puzzlemill.core.engine import AnyEngine
from puzzlemill.core.errors import InputError, unknown
from puzzlemill.core.record import Recipe, Record, shaped
from puzzlemill.core.settings import Settings
from puzzlemill.core.sources import Sources
from puzzlemill.engines import engine_for, kinds
from puzzlemill.mill.design import Design, random_seed, read_seed
from puzzlemill.mill.exported import sources_beside
from puzzlemill.mill.replay import Replayer

RecipeFile: TypeAlias = Annotated[
    Path | None, typer.Option("--recipe", help="A recipe or whole record; - for standard input.")
]


def _make_for(engine: AnyEngine) -> Command:
    @with_flags(params=parameter_flags(engine), settings=setting_flags("db"))
    def make(
        params: dict[str, Any],
        settings: dict[str, Any],
        seed: Annotated[str | None, typer.Option(help="The puzzle's own seed.")] = None,
        recipe: RecipeFile = None,
        form: Format = "json",
        solved: Solved = False,
        animated: Animated = False,
    ) -> None:
        if recipe:
            words = [params.pop("words")] if "words" in params else []
            if params or seed:
                raise InputError("A recipe has its own seed and parameters. Give none beside it.")
            record = _from_recipe(recipe, engine.kind, words, settings)
        else:
            design = Design.ask(engine.kind, params, Sources(Path(), partial(_stored, settings)))
            record = design.make(random_seed() if seed is None else read_seed(seed))
            if seed is None:
                terminal.say(f"Seed {record['recipe']['seed']}")
        write_record(record, form, solved, animated)

    return make


app = typer.Typer()
_make = by_kind(_make_for)
app.add_typer(_make, name="make")


@_make.callback(invoke_without_command=True)
@with_flags(settings=setting_flags("db"))
def _make_any(
    context: typer.Context,
    settings: dict[str, Any],
    recipe: RecipeFile = None,
    words: Annotated[list[Path] | None, typer.Option(help="A word list that it needs.")] = None,
    form: Format = "json",
    solved: Solved = False,
    animated: Animated = False,
) -> None:
    """Give a KIND and then its flags, or --recipe."""
    if context.invoked_subcommand:
        if recipe or words or settings or solved or animated or form != "json":
            raise InputError(f"Flags go after the kind: make {context.invoked_subcommand} --…")
    elif recipe:
        write_record(_from_recipe(recipe, None, words or [], settings), form, solved, animated)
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
    """A bare recipe names no kind, but no two kinds share a generator's name."""
    owners = {name: kind for kind in kinds() for name in engine_for(kind).generator_names}
    if recipe["generator"] not in owners:
        raise unknown("generator", recipe["generator"], owners)
    return owners[recipe["generator"]]


def _stored(settings: dict[str, Any], digest: str) -> bytes | None:
    return stored_word_list(digest, Settings.load(**settings))
