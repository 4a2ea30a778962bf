"""The `dense` generator: a pattern, given or drawn, filled with words from a large list."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, ValidationInfo

from puzzlemill.core.errors import InputError, NoPuzzleError
from puzzlemill.core.params import sources_of
from puzzlemill.core.stream import Stream
from puzzlemill.core.surface import Surface
from puzzlemill.core.text import blaming, counted
from puzzlemill.engines.crossword.filler import Filler, memory_for
from puzzlemill.engines.crossword.lexicon import MAX_LENGTH, Lexicon, lexicon_of
from puzzlemill.engines.crossword.model import BLOCK, DIRECTIONS, Crossword, Filled, crossword_of
from puzzlemill.engines.crossword.params import CrosswordParams, picked
from puzzlemill.engines.crossword.patterns import SHORTEST, Style, draw_pattern
from puzzlemill.engines.crossword.slots import Slot, are_connected, slots_of
from puzzlemill.engines.crossword.solver import refill
from puzzlemill.engines.crossword.typed import OPEN, cells_of, pattern_rows, unclued
from puzzlemill.words.word_list import MAX_SCORE, USUAL_SCORE

MAX_SIDE = 25
MAX_MINI_SIDE = 7
MAX_MEMORY = 2**30

_USUAL_SIDES: dict[Style, int] = {"american": 15, "british": 15, "mini": 5}
_ENOUGH_FOR_AMERICAN = 20_000
_WORK_AN_EFFORT = 100_000
_TRIES = 30
_EASE_A_FAILURE = 2


def _read_pattern(value: object, info: ValidationInfo) -> tuple[str, ...] | None:
    if value is None or "words" not in info.data:
        return None
    with blaming("pattern"):
        return pattern_rows(value, sources_of(info), info.data["words"].spelling)


class _Plan(NamedTuple):
    """A pattern, ready to be filled."""

    slots: Sequence[Slot]
    given: Mapping[int, str] = {}
    written_in: Filled = ()
    """Slots that are given in full, with words that the lexicon lacks."""


class DenseParams(CrosswordParams):
    rows: int = picked(15, "Height in cells. By default the style's.", ge=1, le=MAX_SIDE)
    cols: int = picked(15, "Width in cells. By default the style's.", ge=1, le=MAX_SIDE)
    pattern: Annotated[
        tuple[str, ...] | None,
        BeforeValidator(_read_pattern),
    ] = Field(None, description="A file of rows: # for a block, . for a blank, or a given letter.")
    style: Style | None = Field(
        None, description="The pattern to draw if none is given. By default one to suit the list."
    )
    min_score: int = Field(
        0,
        ge=-MAX_SCORE,
        le=MAX_SCORE,
        description=f"Use no word that scores less. One without a score has {USUAL_SCORE}.",
    )
    effort: int = picked(
        1, "How long to search, in steps of about a millisecond.", ge=1, le=1_000_000
    )

    @cached_property
    def lexicon(self) -> Lexicon:
        return lexicon_of(self.words, self.min_score)

    @cached_property
    def plan(self) -> _Plan | None:
        return _plan_of(self, self.pattern) if self.pattern else None

    def picks(self) -> dict[str, Any]:
        given = {name: getattr(self, name) for name in self.model_fields_set}
        sides = [given[name] for name in ("rows", "cols") if name in given]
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

    def _pattern_size(self, pattern: Sequence[str], given: Mapping[str, Any]) -> dict[str, Any]:
        size = {"rows": len(pattern), "cols": len(cells_of(pattern)[0])}
        if self.style:
            raise InputError("Give a pattern or a style of pattern to draw, not both.", "style")
        for name, length in size.items():
            if length > MAX_SIDE or given.get(name, length) != length:
                wanted = f"not {given[name]}" if name in given else f"over the limit of {MAX_SIDE}"
                raise InputError(
                    f"The pattern has {length} {name}, {wanted}.",
                    "pattern" if length > MAX_SIDE else name,
                )
        return size

    def _style_for(self, sides: Sequence[int]) -> Style:
        if sides:
            return "mini" if max(sides) <= MAX_MINI_SIDE else "american"
        return "american" if len(self.words.entries) >= _ENOUGH_FOR_AMERICAN else "mini"

    def _refuse_unfillable(self, plan: _Plan) -> None:
        for length, needed in sorted(Counter(len(slot.cells) for slot in plan.slots).items()):
            if needed > (count := self.lexicon.count(length)):
                raise InputError(
                    f"The pattern needs {counted(needed, 'word')} of {length} letters, and the "
                    f"list has {count}{f' that score {self.min_score}' if self.min_score else ''}.",
                    "words",
                )
        if memory_for(self.lexicon, plan.slots) > MAX_MEMORY:
            raise InputError(
                "The list is too large for so many slots. Raise --min-score.", "min_score"
            )
        if stuck := Filler(self.lexicon, plan.slots, plan.given).stuck:
            raise InputError(
                f"The pattern cannot be filled: no word fits {_described(self.board, stuck)}.",
                "pattern",
            )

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
                f"letters, and the list has {count}. Give a larger list, or use freeform.",
                "words",
            )


def dense(params: DenseParams, stream: Stream) -> Crossword:
    budget, ease = params.effort * _WORK_AN_EFFORT, 0
    # A drawn pattern gets a small share, since an easier one is soon drawn.
    share = budget if params.plan else budget // _TRIES
    failure = NoPuzzleError("no pattern", "No pattern of this size suits the list's lengths.")
    for _ in range(_TRIES):
        if not (plan := params.plan or _drawn_plan(params, ease, stream)):
            continue
        filler = Filler(params.lexicon, plan.slots, plan.given)
        entries = filler.fill(min(share, budget), stream)
        budget -= filler.work
        if entries is None:
            failure, ease = _no_fill(params, filler), ease + _EASE_A_FAILURE
            if params.plan:
                break
            continue
        filled = [*zip(plan.slots, entries, strict=True), *plan.written_in]
        crossword = crossword_of(params.board, params.words.writing, filled, plan.given)
        if not params.unique or refill(crossword)["unique"]:
            return crossword
        failure = NoPuzzleError(
            "not unique", "Every fill could be made in several ways. To fix one, give a letter."
        )
    raise failure


def patience(params: DenseParams) -> int:
    return max(3, 60_000 // params.effort)


def _drawn_plan(params: DenseParams, ease: int, stream: Stream) -> _Plan | None:
    slots = params.style and draw_pattern(params.board, params.style, params.lexicon, ease, stream)
    return _Plan(slots) if slots and memory_for(params.lexicon, slots) <= MAX_MEMORY else None


def _no_fill(params: DenseParams, filler: Filler) -> NoPuzzleError:
    if params.plan and filler.impossible:
        return NoPuzzleError("no fill", "The pattern cannot be filled from this list.")
    return NoPuzzleError(
        "budget", "No fill was found. Give a larger list or an easier grid, or raise --effort."
    )


def _plan_of(params: DenseParams, pattern: Sequence[str]) -> _Plan:
    surface = params.board
    symbols = [symbol for row in cells_of(pattern) for symbol in row]
    given = {cell: symbol for cell, symbol in enumerate(symbols) if symbol not in (BLOCK, OPEN)}
    slots = _valid_slots(surface, {cell for cell, symbol in enumerate(symbols) if symbol != BLOCK})
    spelt_out = {
        number: " ".join(given[cell] for cell in slot.cells)
        for number, slot in enumerate(slots)
        if given.keys() >= set(slot.cells)
    }
    listed = {entry.spelt: entry for entry in params.words.entries} if spelt_out else {}
    written_in = {}
    for number, spelt in spelt_out.items():
        if list(spelt_out.values()).count(spelt) > 1:
            raise InputError(f"The pattern has {unclued(spelt).word} more than once.", "pattern")
        entry = listed.get(spelt)
        if entry is None or entry.score < params.min_score or entry.length > MAX_LENGTH:
            written_in[number] = slots[number], entry or unclued(spelt)
    to_fill = [slot for number, slot in enumerate(slots) if number not in written_in]
    if not to_fill:
        raise InputError("The pattern has nothing left to fill.", "pattern")
    return _Plan(to_fill, given, list(written_in.values()))


def _valid_slots(surface: Surface, open_cells: set[int]) -> list[Slot]:
    slots = slots_of(surface, open_cells)
    if not slots:
        raise InputError("The pattern has no room for a word.", "pattern")
    if not are_connected(surface, open_cells):
        raise InputError("The pattern's open cells are not all connected.", "pattern")
    for slot in slots:
        if slot.closed:
            raise InputError(
                f"On a {surface.title}, {_described(surface, slot)} run right round and close on "
                "themselves. Put a block among them.",
                "pattern",
            )
    return slots


def _described(surface: Surface, slot: Slot) -> str:
    row, col = surface.cell(slot.cells[0])
    return f"the {len(slot.cells)} cells {DIRECTIONS[slot.way]} from [{row}, {col}]"
