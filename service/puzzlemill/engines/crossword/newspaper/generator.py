"""Making a newspaper crossword: draw a pattern, place the theme, fill, and edit.

A drawn pattern that resists is dropped, since another is soon drawn. A given one is tried again
with more of the list. When editing finds fault with some words they are banned, and the search
mends the fill around them.
"""

from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.errors import NoPuzzleError
from puzzlemill.core.messages import with_options
from puzzlemill.core.stream import Stream, below
from puzzlemill.engines.crossword.fills import fits_one_way
from puzzlemill.engines.crossword.model import Crossword, Filled, crossword_of
from puzzlemill.engines.crossword.newspaper.blocks import Draft
from puzzlemill.engines.crossword.newspaper.editing import edit
from puzzlemill.engines.crossword.newspaper.params import NewspaperParams
from puzzlemill.engines.crossword.newspaper.rules import USUAL_SIDE
from puzzlemill.engines.crossword.newspaper.search import Search, is_one_region
from puzzlemill.engines.crossword.newspaper.theme import Theme
from puzzlemill.engines.crossword.newspaper.variety import Lots
from puzzlemill.engines.crossword.pattern import Plan

_WORK_AN_EFFORT = 400_000
_SET_UP_WORK = 2_000_000
_SHARE_A_SLOT = 400_000
_ENDLESS = 1_000_000
"""More shares than any budget has."""
_MOST_REDRAWS = 40
"""After mending a themed pattern so often, a new one is drawn."""
_NARROWINGS = (2, 4, 8, 16)
_FAITHFUL, _GREEDY = 16, 8
"""Levels of noise: see `Search.fill`."""
_MOST_UNDRAWN = 100
"""After so many draws in a row that break the rules, there is taken to be no pattern."""
_MENDING_WORK = 4_000_000
"""For each word that editing rejects."""


class _Try(NamedTuple):
    """How to go about one fill."""

    shares: int = 1
    """The work that it may spend, in units of `_SHARE_A_SLOT`, while some words rest."""
    further_shares: int = 0
    """The same once it is stuck, and has called those words back."""
    narrowing: int = 0
    """If not 0, only the likelier words are then searched: see `Search.narrow`."""
    centres_theme: bool = True


_LAST_RESORT = _Try(further_shares=_ENDLESS)


def _tries(params: NewspaperParams, stream: Stream) -> Iterator[_Try]:
    """From the tries that give the best puzzles to those that are likeliest to give any."""
    if not params.plan:
        is_hard = params.theme or params.board.wraps_across or params.board.size > USUAL_SIDE**2
        yield from repeat(_Try(), 0 if is_hard else 20)
        yield from repeat(_Try(further_shares=1), 120)
        yield from repeat(_Try(further_shares=2, centres_theme=False))
    elif params.theme:
        yield from repeat(_Try(further_shares=4), 12)
    elif is_one_region(params.plan.slots):
        # The likelier words are searched to the end in a small part of the time that all take. The
        # seed picks the first width, or a pattern with few fills would always give the same one.
        for narrowing in _NARROWINGS[below(stream, len(_NARROWINGS)) :]:
            yield _Try(further_shares=_ENDLESS, narrowing=narrowing)
    yield from repeat(_LAST_RESORT)


class _Patterns:
    """The patterns that one seed draws, one after another."""

    def __init__(self, params: NewspaperParams, theme: Theme, stream: Stream) -> None:
        self._params, self._theme, self._stream = params, theme, stream
        self._draft: Draft | None = None
        self._redraws = 0
        self.failed_at: int | None = None
        """Where the last pattern could not be filled."""
        self.work = 0

    def next(self, centres_theme: bool) -> Plan | None:
        """Few patterns suit every word of a theme, so one that fails is mended where it failed."""
        params, theme = self._params, self._theme
        can_mend = self.failed_at is not None and self._redraws < _MOST_REDRAWS
        if self._draft and params.theme and can_mend:
            self._redraws += 1
        else:
            central = theme.central_group if centres_theme else -1
            self._draft = Draft(
                params.board, params.style or "american", params.lexicon, theme.groups, central
            )
            self._redraws, self.failed_at = 0, None
        plan = self._draft.draw(self._stream, self.failed_at)
        self.work += self._draft.work
        return plan


def newspaper(params: NewspaperParams, stream: Stream) -> Crossword:
    theme, lots = Theme(params.theme_entries, params.board, stream), Lots(params.lexicon, stream)
    patterns = _Patterns(params, theme, stream)
    spent, reason, undrawn = 0, "no pattern", 0
    for how in _tries(params, stream):
        budget = params.effort * _WORK_AN_EFFORT - spent - patterns.work
        if budget <= 0 or undrawn == _MOST_UNDRAWN:
            break
        plan = params.plan or patterns.next(how.centres_theme and undrawn < _MOST_UNDRAWN // 2)
        spent, undrawn = spent + _SET_UP_WORK, 0 if plan else undrawn + 1
        if not plan:
            continue
        search, filled = Search(params.lexicon, plan.slots, plan.given), None
        if not params.plan or theme.place(search, stream):
            filled = _fill(params, plan, search, lots, how, budget, stream)
        spent += search.work
        if filled:
            crossword = _crossword(params, filled)
            if not params.unique or fits_one_way(crossword):
                return crossword
            reason = "not unique"
        elif how == _LAST_RESORT and (search.impossible or params.theme):
            reason = "no fill"
            break
        else:
            theme.blame(search, plan.given)
            reason, patterns.failed_at = "budget", search.hardest_cell
    raise _failure(params, reason, theme)


def _fill(
    params: NewspaperParams,
    plan: Plan,
    search: Search,
    lots: Lots,
    how: _Try,
    budget: int,
    stream: Stream,
) -> Filled | None:
    """Try with some words resting and then, if `how` allows, with all of them."""

    def budget_for(shares: int) -> int:
        return min(budget, search.work + shares * _SHARE_A_SLOT * len(plan.slots))

    if search.impossible:
        return None
    is_rejected = np.zeros(len(params.lexicon.index.digits), np.bool_)
    with_every_word = search.checkpoint()
    search.update_beliefs()
    search.ban(lots.rested(search.chances(), len(search.slots)))
    search.update_beliefs()
    filled = _edited_fill(
        params, plan, search, is_rejected, budget_for(how.shares), _FAITHFUL, stream
    )
    if filled or not how.further_shares:
        return filled
    search.rewind(with_every_word)
    search.ban(is_rejected)
    search.update_beliefs()
    if how.narrowing:
        search.narrow(how.narrowing)
    return _edited_fill(
        params, plan, search, is_rejected, budget_for(how.further_shares), _GREEDY, stream
    )


def _edited_fill(
    params: NewspaperParams,
    plan: Plan,
    search: Search,
    is_rejected: NDArray[np.bool_],
    budget: int,
    noise: int,
    stream: Stream,
) -> Filled | None:
    """Fill and edit until editing finds no fault. The words that it rejects are marked."""
    lexicon = params.lexicon
    slots = [*plan.slots, *(slot for slot, _ in plan.written_in)]
    given = params.plan.given.keys() if params.plan else set[int]()
    while numbers := search.fill(budget, noise, stream):
        entries = [lexicon.entries[number] for number in numbers]
        entries += [entry for _, entry in plan.written_in]
        fixed = {
            index
            for index, (slot, entry) in enumerate(zip(slots, entries, strict=True))
            if entry in params.theme_entries or given >= set(slot.cells)
        }
        clued, rejected = edit(entries, fixed, params.clues_of, lexicon.words, stream)
        if not rejected:
            return list(zip(slots, clued, strict=True))
        is_rejected[[numbers[index] for index in rejected]] = True
        search.ban(is_rejected)
        # A fill that is nearly done is worth more than a fresh start.
        budget = max(budget, search.work + _MENDING_WORK * len(rejected))
    return None


def _crossword(params: NewspaperParams, filled: Filled) -> Crossword:
    given = params.plan.given if params.plan else ()
    crossword = crossword_of(params.board, params.words.writing, filled, given)
    crossword["style"] = params.style or "custom"
    if params.theme:
        crossword["theme"] = [entry.word for entry in params.theme_entries]
    return crossword


def _failure(params: NewspaperParams, reason: str, theme: Theme) -> NoPuzzleError:
    if reason == "not unique":
        return NoPuzzleError(
            reason, "Every fill could be made in several ways. To fix one, give a letter."
        )
    if params.theme:
        roomier = "a larger grid" if params.style == "british" else "a larger or a British grid"
        return NoPuzzleError(
            "theme",
            f"No grid was found for the whole theme. The chief obstacle is {theme.obstacle}: "
            f"leave it out, or use {'another pattern' if params.plan else roomier}.",
        )
    explanations = {
        "no pattern": "No pattern of this size keeps to the style's rules. Try another size.",
        "no fill": "The pattern cannot be filled from this list without repeating a word.",
        "budget": with_options(
            "No fill was found. Give a larger list or an easier grid, or raise {effort}."
        ),
    }
    return NoPuzzleError(reason, explanations[reason])
