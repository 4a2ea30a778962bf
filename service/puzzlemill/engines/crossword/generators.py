"""The crossword generators. Every function that they call is frozen with them.

`freeform` lays a list's words out to cross wherever they can. `dense` fills a pattern, given or
drawn, from a large list. `newspaper` does so by an editor's rules, and has a package of its own.
"""

from puzzlemill.core.engine import Generator
from puzzlemill.core.errors import NoPuzzleError
from puzzlemill.core.messages import with_options
from puzzlemill.core.stream import Stream, new_stream
from puzzlemill.core.text import some_of
from puzzlemill.engines.crossword.advice import advice_for_all
from puzzlemill.engines.crossword.chance import shuffled
from puzzlemill.engines.crossword.filler import MAX_MEMORY, Filler, memory_for
from puzzlemill.engines.crossword.fills import fits_one_way
from puzzlemill.engines.crossword.freeform import attempt
from puzzlemill.engines.crossword.given import give_letters
from puzzlemill.engines.crossword.model import Crossword, Filled, crossword_of, with_clue
from puzzlemill.engines.crossword.newspaper.generator import newspaper
from puzzlemill.engines.crossword.newspaper.params import NewspaperParams
from puzzlemill.engines.crossword.newspaper.search import is_one_region
from puzzlemill.engines.crossword.omissions import omissions
from puzzlemill.engines.crossword.params import DenseParams, FreeformParams
from puzzlemill.engines.crossword.patience import dense_patience
from puzzlemill.engines.crossword.pattern import Plan
from puzzlemill.engines.crossword.styles import draw_pattern
from puzzlemill.words.word_list import WordList

_LAYOUT_TRIES = 60
# A try that leaves words out has spent its whole effort, where the others stop early.
_COSTLY_TRIES = 4
_WORK_A_MINUTE = 120_000_000
"""In rounds times words."""

_FILL_TRIES = 30
_WORK_AN_EFFORT = 100_000
_EASE_A_FAILURE = 2


def freeform(params: FreeformParams, stream: Stream) -> Crossword:
    failure = NoPuzzleError(
        "no seam",
        "None of the drawn words can cross a seam. "
        + with_options("Use {cross_seam}.", cross_seam=False),
    )
    costly_tries = 0
    for _ in range(_LAYOUT_TRIES):
        if costly_tries == _COSTLY_TRIES:
            break
        filled, unplaced = attempt(params.layout_spec, stream)
        costly_tries += 0 < len(filled) < params.layout_spec.placeable
        if not filled:
            continue
        filled = _with_drawn_clues(filled, params.words, stream)
        crossword = crossword_of(params.board, params.words.writing, filled, unplaced=unplaced)
        if params.islands:
            crossword["islands"] = True
        if params.require_all and unplaced:
            failure = NoPuzzleError(
                "unplaced words",
                f"No layout held every word: the last left out {some_of(sorted(unplaced))}. "
                + advice_for_all(params.layout_spec),
            )
        elif params.given and not give_letters(crossword, params.given, stream):
            failure = NoPuzzleError(
                "given letters",
                "The words cross too closely to show the same number of letters of each. "
                + with_options("Use another number for {given}."),
            )
        elif params.unique and not fits_one_way(crossword):
            failure = NoPuzzleError(
                "not unique",
                "The words fitted every layout in several ways. "
                + with_options("Change {words}, or leave out {unique}."),
            )
        else:
            return crossword
    raise failure


def _freeform_patience(params: FreeformParams) -> int:
    tries = _COSTLY_TRIES if params.require_all or params.unique else 1
    work = tries * (params.count + 5) * (params.effort + 50)
    return max(3, min(2000, _WORK_A_MINUTE // work))


def dense(params: DenseParams, stream: Stream) -> Crossword:
    budget, ease = params.effort * _WORK_AN_EFFORT, 0
    # A drawn pattern gets a small share, since an easier one is soon drawn.
    share = budget if params.plan else budget // _FILL_TRIES
    failure = NoPuzzleError(
        "no pattern",
        "No pattern of this size suits the list's lengths. "
        + with_options("Change {rows}, {cols} or {style}, or give more {words}."),
    )
    for _ in range(_FILL_TRIES):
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
        filled = _with_drawn_clues(
            [*zip(plan.slots, entries, strict=True), *plan.written_in], params.words, stream
        )
        crossword = crossword_of(params.board, params.words.writing, filled, plan.given)
        if not params.unique or fits_one_way(crossword):
            return crossword
        failure = NoPuzzleError(
            "not unique",
            "Every fill could be made in several ways. "
            + with_options("Leave out {unique}, or give a letter in {pattern}."),
        )
    raise failure


def _dense_patience(params: DenseParams) -> int:
    budget, stream = params.effort * _WORK_AN_EFFORT, new_stream(0)
    if params.plan:
        return dense_patience(params, lambda: filter(None, [params.plan]), budget)
    # As in an attempt, where about every other draw gives a pattern, whose failure adds ease.
    eases = [draw // 2 * _EASE_A_FAILURE for draw in range(_FILL_TRIES)]
    return dense_patience(
        params,
        lambda: filter(None, (_drawn_plan(params, ease, stream) for ease in eases)),
        budget // _FILL_TRIES,
    )


def _newspaper_patience(params: NewspaperParams) -> int:
    """A given pattern may have few fills, which come quickly and are mostly duplicates."""
    return (
        30 if params.plan and is_one_region(params.plan.slots) else max(3, 60_000 // params.effort)
    )


def _with_drawn_clues(filled: Filled, words: WordList, stream: Stream) -> Filled:
    """A word with only one clue draws nothing from the stream."""
    return [
        (slot, with_clue(entry, shuffled(words.clues_of(entry), stream)[0]))
        for slot, entry in filled
    ]


def _drawn_plan(params: DenseParams, ease: int, stream: Stream) -> Plan | None:
    slots = params.style and draw_pattern(params.board, params.style, params.lexicon, ease, stream)
    return Plan(slots) if slots and memory_for(params.lexicon, slots) <= MAX_MEMORY else None


def _no_fill(params: DenseParams, filler: Filler) -> NoPuzzleError:
    if params.plan and filler.impossible:
        return NoPuzzleError(
            "no fill",
            "The pattern cannot be filled from this list. "
            + with_options("Add blocks to {pattern}, or give more {words}."),
        )
    return NoPuzzleError(
        "budget",
        with_options("No fill was found. Give a larger list or an easier grid, or raise {effort}."),
    )


GENERATORS = (
    Generator(
        "freeform",
        1,
        FreeformParams,
        freeform,
        _freeform_patience,
        examples=[
            {"words": "animals", "word_count": 6, "rows": 9, "cols": 9, "effort": 10},
            {
                "words": ["cat", "cow", "cup", "fig"],
                "rows": 7,
                "cols": 7,
                "effort": 10,
                "islands": True,
                "given": 1,
            },
        ],
        omissions=omissions,
    ),
    Generator(
        "dense",
        1,
        DenseParams,
        dense,
        _dense_patience,
        examples=[{"style": "british", "rows": 5, "cols": 7}],
    ),
    Generator(
        "newspaper",
        1,
        NewspaperParams,
        newspaper,
        _newspaper_patience,
        examples=[{"words": "everyday", "style": "british", "rows": 7, "cols": 5}],
    ),
)
