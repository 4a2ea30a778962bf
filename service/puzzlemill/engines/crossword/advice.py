"""What to change so that a freeform crossword holds every word that is asked for.

A larger grid helps only if the words can all be connected, and nothing short of a search can tell.
So the advice is tried before it is given.
"""

from dataclasses import replace
from functools import lru_cache

from puzzlemill.core.messages import with_options
from puzzlemill.core.stream import new_stream
from puzzlemill.core.surface import Surface
from puzzlemill.engines.crossword.freeform import LayoutSpec, attempt, compact_board, usual_effort
from puzzlemill.engines.crossword.model import MAX_SIDE
from puzzlemill.engines.crossword.pool import fitting_words

USE_ISLANDS = with_options("Use {islands}, with no {rows} or {cols}, to place every word.")

_TRIALS = 2
_MORE_ROOM = 2


@lru_cache(maxsize=8)
def advice_for_all(layout_spec: LayoutSpec) -> str:
    board, effort = layout_spec.board, usual_effort(layout_spec.count)
    unbounded = replace(layout_spec, board=Surface(board.name, MAX_SIDE, MAX_SIDE), effort=effort)
    wanted = min(layout_spec.count, len(fitting_words(layout_spec.words, unbounded.board)))
    if len(unbounded.pool) < wanted:
        return USE_ISLANDS
    trial = replace(unbounded, board=compact_board(unbounded, True, True))
    if not all(len(attempt(trial, new_stream(seed))[0]) == wanted for seed in range(_TRIALS)):
        return with_options("Lower {word_count}.") if layout_spec.islands else USE_ISLANDS
    if trial.board.rows > board.rows or trial.board.cols > board.cols:
        return with_options(
            "Enlarge the grid: use {rows} and {cols}, or leave both out.",
            rows=max(board.rows, trial.board.rows),
            cols=max(board.cols, trial.board.cols),
        )
    if layout_spec.effort < effort:
        return with_options("Raise {effort}, or leave it out.")
    if layout_spec.islands:
        rows, cols = (min(MAX_SIDE, side + _MORE_ROOM) for side in (board.rows, board.cols))
        return with_options("Enlarge the grid: use {rows} and {cols}.", rows=rows, cols=cols)
    return USE_ISLANDS
