"""How many failed attempts in a row end a `dense` job.

The usual number allows a minute of searching. But an attempt also draws its patterns and sets up
its searches, and at a low effort that takes a thousand times as long as the searching does. To
count that cost for every job would end some short that do succeed, slowly. So it is counted only
where trial searches, from fixed seeds, all run out of effort with most of the grid undecided.
"""

from collections.abc import Callable, Iterable

from puzzlemill.core.stream import new_stream
from puzzlemill.engines.crossword.filler import Filler
from puzzlemill.engines.crossword.params import DenseParams
from puzzlemill.engines.crossword.pattern import Plan

# Costs are in the units of `effort`, which are about a millisecond.
_USUAL_SEARCHING = 60_000
_TOLERABLE_COST = 90_000
_HOPELESS_COST = 25_000
_TRIAL_COST = 3_000
_FEWEST_ATTEMPTS = 3

_SEARCHES_A_PLAN = 2
# Grids begin to be filled at about twice the effort at which a trial first comes this far.
_HOPEFUL_PERCENT = 50


def dense_patience(params: DenseParams, plans: Callable[[], Iterable[Plan]], budget: int) -> int:
    """`plans` gives another attempt's plans at each call, and `budget` is for each plan."""
    usual = max(_FEWEST_ATTEMPTS, _USUAL_SEARCHING // params.effort)
    cost = params.effort + _overhead(params)
    if usual == _FEWEST_ATTEMPTS or usual * cost <= _TOLERABLE_COST:
        return usual
    trial = (plan for _ in range(1 + _TRIAL_COST // cost) for plan in plans())
    if _is_hopeless(params, trial, budget):
        return max(_FEWEST_ATTEMPTS, _HOPELESS_COST // cost)
    return usual


def _overhead(params: DenseParams) -> int:
    """What an attempt costs beyond its searching. Annealing is quadratic in the cells."""
    cells = params.board.size
    return cells // 100 if params.plan else 20 + cells**2 // 110


def _is_hopeless(params: DenseParams, plans: Iterable[Plan], budget: int) -> bool:
    stream, has_run_out = new_stream(0), False
    for plan in plans:
        for _ in range(_SEARCHES_A_PLAN):
            filler = Filler(params.lexicon, plan.slots, plan.given)
            if filler.fill(budget, stream) or filler.furthest_percent >= _HOPEFUL_PERCENT:
                return False
            has_run_out |= not filler.impossible
    return has_run_out
