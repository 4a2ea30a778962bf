"""The parameters of the crossword generators."""

import operator
from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import (
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
)

from puzzlemill.core.errors import InputError, attributed_to
from puzzlemill.core.messages import named, option, with_options
from puzzlemill.core.params import Params, sources_of
from puzzlemill.core.record import DIFFICULTIES, Difficulty
from puzzlemill.core.sources import Sources
from puzzlemill.core.text import counted, quoted, some_of
from puzzlemill.core.warnings import warn
from puzzlemill.engines.crossword.advice import USE_ISLANDS, advice_for_all
from puzzlemill.engines.crossword.filler import MAX_MEMORY, Filler, memory_for
from puzzlemill.engines.crossword.freeform import LayoutSpec, compact_board, usual_effort
from puzzlemill.engines.crossword.lexicon import MAX_LENGTH, Lexicon, lexicon_of
from puzzlemill.engines.crossword.model import MAX_SIDE
from puzzlemill.engines.crossword.pattern import Plan, cells_of, described, plan_of, read_pattern
from puzzlemill.engines.crossword.pool import fitting_words, pool_of
from puzzlemill.engines.crossword.presets import word_count_for
from puzzlemill.engines.crossword.slots import Slot, length_fault
from puzzlemill.engines.crossword.styles import SHORTEST, Style
from puzzlemill.words.bundled import bundled_with
from puzzlemill.words.finding import ListOptions, find_list
from puzzlemill.words.options import ReadingOptions
from puzzlemill.words.word_list import MAX_SCORE, USUAL_SCORE, Entry, WordList

MAX_WORDS = 500
MAX_DENSE_SIDE = 25
MAX_MINI_SIDE = 7

# A longer list is a dictionary to draw from, not the words of one puzzle.
WHOLE_LIST_UP_TO = 200
SHARES_NO_LETTER = "it shares no letter with the words that can be placed"
_USUAL_DRAW = 20
_USUAL_SIDES: dict[Style, int] = {"american": 15, "british": 15, "mini": 5}
_ENOUGH_FOR_AMERICAN = 20_000


def _find_words(value: object, info: ValidationInfo) -> WordList:
    options = {name: info.data.get(name) for name in ListOptions.names()}
    with attributed_to("words"):
        return find_list(value, sources_of(info), ListOptions(**options))


Words = Annotated[
    WordList,
    PlainValidator(_find_words),
    PlainSerializer(lambda words: words.digest, return_type=str),
    WithJsonSchema({"type": ["string", "array", "object"]}),
]


def chosen(draft: int, description: str, **limits: Any) -> Any:
    """A number that `chosen_defaults` sets if the user gives none. Until then it is `draft`."""
    return Field(default_factory=lambda: draft, description=description, **limits)


class CrosswordParams(ListOptions, Params):
    words: Words = Field(
        "everyday",
        validate_default=True,
        description="A word list: a file, a bundled list's name or a stored list's hash.",
    )
    unique: bool = Field(
        False, description="Keep only grids that their words fit in one way, for fill-in puzzles."
    )

    @classmethod
    def parse(cls, given: Mapping[str, Any], sources: Sources, what: str = "parameter") -> Self:
        """Read a draft, then read it again with every default that depends on others written in."""
        draft = super().parse(given, sources, what)
        # The lists have been read now, and how that was done is no part of a recipe.
        kept = cls.model_fields.keys() - ReadingOptions.model_fields.keys()
        values = {name: getattr(draft, name) for name in kept}
        settled = {**values, **vars(draft.words.spelling), **draft.chosen_defaults()}
        params = super().parse(settled, sources, what)
        params.refuse_if_hopeless()
        return params

    @abstractmethod
    def chosen_defaults(self) -> dict[str, Any]:
        """The values of whichever parameters the user left to be chosen."""

    @abstractmethod
    def refuse_if_hopeless(self) -> None:
        """Raise an `InputError` if it is plain that no seed can give a puzzle."""


def _number_or_difficulty(value: object) -> object:
    is_number = isinstance(value, int | str) and str(value).removeprefix("-").isdecimal()
    if value is None or value in DIFFICULTIES or is_number:
        return value
    raise InputError(
        named("word_count")
        + f" is a number or a difficulty ({', '.join(DIFFICULTIES)}), not {quoted(value)}."
    )


class FreeformParams(CrosswordParams):
    rows: int = chosen(MAX_SIDE, "Height in cells. By default compact.", ge=1, le=MAX_SIDE)
    cols: int = chosen(MAX_SIDE, "Width in cells. By default compact.", ge=1, le=MAX_SIDE)
    word_count: Annotated[int | Difficulty | None, BeforeValidator(_number_or_difficulty)] = Field(
        None,
        description=f"How many words to draw: by default all, or {_USUAL_DRAW} from a list of over "
        f"{WHOLE_LIST_UP_TO}. A difficulty's name draws as many as suit it.",
    )
    require_all: bool = Field(False, description="Keep only puzzles with every word placed.")
    cross_seam: bool = Field(True, description="On a glued surface, run a word over a seam.")
    islands: bool = Field(
        False,
        exclude_if=operator.not_,
        description="Let groups of words lie apart, so that every word that fits is placed.",
    )
    given: int = Field(
        0,
        ge=0,
        le=MAX_SIDE,
        exclude_if=operator.not_,
        description="Show this many letters of each word, but never a whole word.",
    )
    effort: int = chosen(
        usual_effort(1),
        "Rounds of search after the greedy pass. By default 25,000, or fewer for over 20 words.",
        ge=0,
        le=1_000_000,
    )

    @property
    def count(self) -> int:
        """The number of words asked for in each puzzle."""
        size = len(self.words.entries)
        if isinstance(self.word_count, str):
            return min(word_count_for(self.word_count, self.pool), len(self.pool), MAX_WORDS)
        if self.word_count is None:
            is_one_puzzle = size <= (MAX_WORDS if self.require_all else WHOLE_LIST_UP_TO)
            return size if is_one_puzzle else min(_USUAL_DRAW, len(self.pool))
        return self.word_count

    @cached_property
    def pool(self) -> Sequence[Entry]:
        return (fitting_words if self.islands else pool_of)(self.words, self.board)

    @cached_property
    def layout_spec(self) -> LayoutSpec:
        over_seam = self.cross_seam and self.board.wraps_across
        return LayoutSpec(self.words, self.board, self.count, self.effort, over_seam, self.islands)

    def chosen_defaults(self) -> dict[str, Any]:
        self.refuse_if_hopeless()
        given = self.model_fields_set
        board = compact_board(self.layout_spec, "rows" not in given, "cols" not in given)
        picks = {"word_count": self.count, "rows": board.rows, "cols": board.cols}
        if "effort" not in given:
            picks["effort"] = usual_effort(self.count)
        return picks

    def refuse_if_hopeless(self) -> None:
        if not self.pool:
            raise InputError(
                f"No word can be placed. {some_of(self._why_unplaceable(), ' ')}", "words"
            )
        if not 1 <= self.count <= MAX_WORDS:
            raise InputError(
                named("word_count") + f" must be from 1 to {MAX_WORDS}, not {self.count}.",
                "word_count",
            )
        if self.count > len(self.pool) and not self.layout_spec.takes_all:
            raise InputError(
                named("word_count") + f" is {self.count}, but the list has only "
                f"{counted(len(self.pool), 'word')} that can be placed together."
                + ("" if self.islands else " " + USE_ISLANDS),
                "word_count",
            )
        if self.require_all and self.count > len(self.pool):
            is_hopeless = not all(2 <= each.length <= MAX_SIDE for each in self.words.entries)
            raise InputError(
                f"Not every word can be placed. {some_of(self._why_unplaceable(), ' ')}"
                + ("" if is_hopeless else " " + advice_for_all(self.layout_spec)),
                "require_all",
            )
        if self.require_all:
            letters = sum(sorted(entry.length for entry in self.pool)[: self.count])
            if letters > 2 * self.board.size:
                raise InputError(
                    f"{self.count} words of {letters} letters cannot all fit in {self.rows} by "
                    f"{self.cols} cells. "
                    + with_options("Leave out {rows} and {cols} to have a size picked."),
                    "rows",
                )
        if not any(map(self.layout_spec.can_open, self.pool)):
            raise InputError(
                f"No word is short enough to cross a seam of {self.rows} by {self.cols} cells. "
                + with_options("Enlarge the grid, or use {cross_seam}.", cross_seam=False),
                "cross_seam",
            )

    def harder_with(self) -> tuple[str, ...]:
        return ("words",) if self.require_all else ("word_count", "words")

    def warn(self, given: Collection[str]) -> None:
        if self.layout_spec.takes_all:
            for reason in self._why_unplaceable():
                warn(reason)
        elif "word_count" not in given and not bundled_with(self.words.digest):
            size = counted(len(self.words.entries), "word")
            advice = with_options("Use {word_count} for another number.")
            warn(f"Each puzzle draws {self.count} of the list's {size}. " + advice)

    def _why_unplaceable(self) -> list[str]:
        """For each word that can never be placed, a sentence that says why."""
        pool, board = set(self.pool), self.board
        return [
            f"{entry.word} is left out: {length_fault(entry.length, board) or SHARES_NO_LETTER}."
            for entry in self.words.entries
            if entry not in pool
        ]


def _read_pattern(value: object, info: ValidationInfo) -> tuple[str, ...] | None:
    if value is None or "words" not in info.data:
        return None
    with attributed_to("pattern"):
        return read_pattern(value, sources_of(info), info.data["words"])


class DenseParams(CrosswordParams):
    rows: int = chosen(
        15,
        "Height in cells. By default the width, or 15, or 5 for a mini.",
        ge=1,
        le=MAX_DENSE_SIDE,
    )
    cols: int = chosen(
        15, "Width in cells. By default the height, likewise.", ge=1, le=MAX_DENSE_SIDE
    )
    pattern: Annotated[tuple[str, ...] | None, BeforeValidator(_read_pattern)] = Field(
        None, description="A file of rows: # for a block, . for a blank, or a given letter."
    )
    style: Style | None = Field(
        None, description="The pattern to draw if none is given. By default one to suit the list."
    )
    min_score: int = Field(
        0,
        ge=-MAX_SCORE,
        le=MAX_SCORE,
        description=f"Use no word that scores less. One without a score has {USUAL_SCORE}.",
    )
    effort: int = chosen(
        1,
        "How long to search, in steps of about a millisecond. By default it grows with the grid.",
        ge=1,
        le=1_000_000,
    )

    @cached_property
    def lexicon(self) -> Lexicon:
        return lexicon_of(self.words, self.min_score)

    @cached_property
    def plan(self) -> Plan | None:
        if not self.pattern:
            return None
        with attributed_to("pattern"):
            return plan_of(self.board, self.pattern, self.words, self.min_score)

    def chosen_defaults(self) -> dict[str, Any]:
        given = {name: getattr(self, name) for name in self.model_fields_set}
        sides = [given[name] for name in ("rows", "cols") if name in given]
        if self.pattern and self.style:
            raise InputError("Give a pattern or a style of pattern to draw, not both.", "style")
        if self.pattern:
            picks = self._pattern_size(self.pattern, given)
        else:
            style = self.style or self._style_for(sides)
            side = sides[0] if sides else _USUAL_SIDES[style]
            picks = {
                "style": style,
                "rows": given.get("rows", side),
                "cols": given.get("cols", side),
            }
        least = 3000 if self.pattern else 200
        # A lattice has half the crossings, and fills far more easily.
        ease = 64 if self.style == "british" else 8
        effort = min(10_000, least + (picks["rows"] * picks["cols"]) ** 2 // ease)
        return {**picks, "effort": given.get("effort", effort)}

    def refuse_if_hopeless(self) -> None:
        if not self.lexicon.by_length:
            raise InputError(
                f"The list has no word of 2 to {MAX_LENGTH} letters that scores {self.min_score}.",
                "min_score" if self.min_score else "words",
            )
        if self.plan:
            self._refuse_unfillable(self.plan)
        else:
            self._refuse_undrawable()

    def harder_with(self) -> tuple[str, ...]:
        return ("pattern",) if self.pattern else super().harder_with()

    def _pattern_size(self, pattern: Sequence[str], given: Mapping[str, Any]) -> dict[str, Any]:
        size = {"rows": len(pattern), "cols": len(cells_of(pattern)[0])}
        for name, length in size.items():
            fact = f"The pattern has {length} {name}"
            if length > MAX_DENSE_SIDE:
                raise InputError(f"{fact}, over the limit of {MAX_DENSE_SIDE}.", "pattern")
            if given.get(name, length) != length:
                raise InputError(f"{fact}, not {given[name]}.", name)
        return size

    def _style_for(self, sides: Sequence[int]) -> Style:
        if sides:
            return "mini" if max(sides) <= MAX_MINI_SIDE else "american"
        return "american" if len(self.words.entries) >= _ENOUGH_FOR_AMERICAN else "mini"

    def _refuse_unfillable(self, plan: Plan) -> None:
        for length, needed in sorted(Counter(len(slot.cells) for slot in plan.slots).items()):
            if needed > (count := self.lexicon.count(length)):
                raise InputError(
                    f"The pattern needs {counted(needed, 'word')} of {length} letters, and the "
                    f"list has {count}{f' that score {self.min_score}' if self.min_score else ''}.",
                    "words",
                )
        if memory_for(self.lexicon, plan.slots) > MAX_MEMORY:
            raise InputError(
                with_options("The list is too large for so many slots. Raise {min_score}."),
                "min_score",
            )
        if stuck := self._stuck_slot(plan):
            raise InputError(
                f"The pattern cannot be filled: no word fits {described(self.board, stuck)}.",
                "pattern",
            )

    def _stuck_slot(self, plan: Plan) -> Slot | None:
        return Filler(self.lexicon, plan.slots, plan.given).stuck

    def _refuse_undrawable(self) -> None:
        surface = self.board
        least_rows, least_cols = SHORTEST + surface.wraps_down, SHORTEST + surface.wraps_across
        if self.rows < least_rows or self.cols < least_cols:
            raise InputError(
                f"A pattern on a {surface.title} needs at least {least_rows} rows and "
                f"{least_cols} columns.",
                "rows" if self.rows < least_rows else "cols",
            )
        if self.style == "british" and not self.rows % 2 == self.cols % 2 == 1:
            raise InputError(
                "A British lattice has an odd number of rows and of columns.",
                "cols" if self.rows % 2 else "rows",
            )
        if self.style == "mini" and max(self.rows, self.cols) > MAX_MINI_SIDE:
            raise InputError(
                f"A mini has at most {MAX_MINI_SIDE} rows and columns.", surface.longer_side
            )
        lengths = range(SHORTEST, max(self.rows, self.cols) + 1)
        needed = surface.size // 9 if self.style == "british" else surface.size // 3
        if (count := sum(map(self.lexicon.count, lengths))) < needed:
            raise InputError(
                f"This grid needs at least {needed} words of {lengths[0]} to {lengths[-1]} "
                f"letters, and the list has {count}. Give a larger list, or use "
                + option("generator", "freeform")
                + ".",
                "words",
            )
