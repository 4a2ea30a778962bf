"""Single records, which need no bank: making one, replaying it, and marking an answer to it."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple

from pydantic import Field

from puzzlemill.core.documents import located
from puzzlemill.core.engine import Verdict
from puzzlemill.core.errors import InputError, NoPuzzleError, attributed_to, unknown
from puzzlemill.core.language import Language
from puzzlemill.core.messages import pack
from puzzlemill.core.params import Options, Seed
from puzzlemill.core.record import Difficulty, Recipe, Record, plain, shaped
from puzzlemill.core.sources import Sources
from puzzlemill.core.stream import SEED_LIMIT
from puzzlemill.core.warnings import collected_warnings
from puzzlemill.engines import engine_for, kinds
from puzzlemill.generation import prompts
from puzzlemill.generation.advice import for_wrong_difficulty
from puzzlemill.generation.attempts import WRONG_DIFFICULTY
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.generation.design import Design, random_seed
from puzzlemill.generation.left_out import as_warnings, tally
from puzzlemill.generation.replay import Replayer


class MakeOptions(Options):
    """What `make` is asked for, apart from the design."""

    seed: Seed | None = Field(None, description="The puzzle's own seed. By default one is picked.")
    difficulty: Difficulty | None = Field(
        None, description="Suit the parameters to this difficulty, and try seeds until one has it."
    )


@dataclass(frozen=True)
class MadeRecord:
    record: Record
    warnings: list[str]


class Replayed(NamedTuple):
    where: str
    """Where the stored record came from, such as a file's line."""
    id: str
    record: Record | None
    """What the recipe makes now, if it makes anything."""
    mismatch: str | None
    """How the stored record differs from that, if it does."""


def make_record(kind: str, given: Mapping[str, Any], sources: Sources) -> MadeRecord:
    """One checked puzzle. `given` holds the `MakeOptions` and the generator's parameters."""
    params = dict(given)
    options = MakeOptions.take(params)
    with collected_warnings() as warnings:
        design = Design.ask(kind, params, sources, options.difficulty)
        seed = random_seed() if options.seed is None else options.seed
        difficulty = options.difficulty
        record = _first_of(difficulty, design, seed) if difficulty else design.make(seed)
    omissions = design.omissions(record["puzzle"])
    left_out = tally([], ((word, reason, pack(advice)) for word, reason, advice in omissions))
    return MadeRecord(plain(record), [*warnings, *as_warnings(left_out, 1)])


def make_from_recipe(value: object, kind: str | None, sources: Sources) -> Record:
    """The puzzle of a bare recipe, or of any JSON object that has one under `recipe`."""
    given = shaped(value, dict[str, Any], "a recipe")
    recipe = shaped(given.get("recipe", given), Recipe, "a recipe")
    kind = kind or shaped(given.get("kind") or "", str, "a kind") or _kind_of(recipe)
    return Replayer(sources).make(kind, recipe)


def replay_record(record: Record, sources: Sources) -> Record:
    """Make it again from its recipe. Raises `MismatchError` if the two differ."""
    return Replayer(sources).confirm(record)


def replay_records(records: Iterable[tuple[str, Any]], sources: Sources) -> Iterator[Replayed]:
    """Replay each record or bare recipe, given with where it came from. No mismatch stops it."""
    replayer = Replayer(sources)
    for where, stored in records:
        with located(where):
            fresh, mismatch = replayer.replay_line(stored)
        yield Replayed(where, str(stored.get("id", "a recipe")), fresh, mismatch)


def check_answer(
    record: Record, answer: object, question: str | None, language: Language | None = None
) -> Verdict:
    """Mark an answer to the puzzle itself or, with `question`, to that type of quiz question."""
    with attributed_to("answer"):
        return CheckedPuzzle(record).check(answer, question, language)


def score_reply(record: Record, reply: str) -> float:
    """From 0 to 1, for the answer that a language model's reply holds."""
    return prompts.score(CheckedPuzzle(record), reply)


def _first_of(difficulty: Difficulty, design: Design, seed: int) -> Record:
    """The first puzzle of that difficulty, from `seed` and the seeds that follow from it."""
    patience = design.generator.patience(design.params)
    for each in islice(_seeds_from(seed), patience):
        try:
            record = design.make(each)
        except NoPuzzleError as error:
            advice = error.message
            continue
        if (made := record["grade"]["difficulty"]) == difficulty:
            return record
        advice = for_wrong_difficulty(made, difficulty, design.params.harder_with())
    failure = f"No {difficulty} {design.engine.kind} came of {patience:,} seeds. "
    raise NoPuzzleError(WRONG_DIFFICULTY, failure + advice)


def _seeds_from(seed: int) -> Iterator[int]:
    """Each is a hash of the last, so that neighbouring seeds do not lead to the same puzzle."""
    while True:
        yield seed
        seed = int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:8]) % SEED_LIMIT


def _kind_of(recipe: Recipe) -> str:
    """A bare recipe names no kind, so the kind is found from its generator."""
    name = recipe["generator"]
    offered = {kind: engine_for(kind).generator_names for kind in kinds()}
    owners = [kind for kind, names in offered.items() if name in names]
    if not owners:
        raise unknown("generator", name, chain(*offered.values()))
    if len(owners) > 1:
        raise InputError(f"{' and '.join(owners)} each have a generator {name}. Say which.", "kind")
    return owners[0]
