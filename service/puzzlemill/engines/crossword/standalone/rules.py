"""Reading a fill-in crossword, and marking a filled grid."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from puzzlemill.core.standalone.board import NOWHERE, Board, exits_avoiding, read_board
from puzzlemill.core.standalone.reading import Input, Output, WrongAnswerError, require

MOST_SIDE, MOST_WORDS, MOST_LETTER_BYTES = 100, 500, 64

BLOCK, BLANK = "#", "."


class FillIn(NamedTuple):
    board: Board
    grid: list[str]
    """For each cell, a block, a blank or a given letter."""
    slots: list[list[int]]
    words: list[tuple[str, ...]]


def read_fill_in(source: Input) -> FillIn:
    board = read_board(source, MOST_SIDE, MOST_SIDE**2)
    rows = [read_tokens(source) for _ in range(board.rows)]
    require(all(len(row) == board.cols for row in rows), "Each row must be as wide as the board.")
    grid = [token for row in rows for token in row]
    words = [
        read_tokens(source) for _ in range(source.number("The number of words", 1, MOST_WORDS))
    ]
    require(len(set(words)) == len(words), "The words must all differ.")
    require({BLOCK, BLANK}.isdisjoint(set().union(*words)), "A word must have only letters.")
    slots = list(slots_of(board, grid))
    require(sorted(map(len, slots)) == sorted(map(len, words)), "The words must suit the slots.")
    in_slots = set().union(*slots)
    require(len(in_slots) == len(grid) - grid.count(BLOCK), "Each open cell must be in a slot.")
    return FillIn(board, grid, slots, words)


def read_tokens(source: Input) -> tuple[str, ...]:
    line = source.line()
    tokens = line.split(" ")
    require(tokens == line.split(), "Tokens must be parted by single spaces.")
    require(
        max(len(token.encode()) for token in tokens) <= MOST_LETTER_BYTES,
        f"A letter must have at most {MOST_LETTER_BYTES} bytes.",
    )
    return tuple(tokens)


def slots_of(board: Board, grid: list[str]) -> Iterator[list[int]]:
    right, down, left, up = exits_avoiding(board, grid, BLOCK)
    open_cells = [cell for cell, token in enumerate(grid) if token != BLOCK]
    for ahead, behind in ((right, left), (down, up)):
        runs = [[cell] for cell in open_cells if behind[cell] == NOWHERE]
        for run in runs:
            while ahead[run[-1]] != NOWHERE:
                run.append(ahead[run[-1]])
        require(sum(map(len, runs)) == len(open_cells), "A run must not close on itself.")
        yield from (run for run in runs if len(run) > 1)


def mark_fill(puzzle: FillIn, output: Output) -> int:
    """Every fill that keeps the rules is as good as any other."""
    filled = [output.token() for _ in puzzle.grid]
    for cell, (given, written) in enumerate(zip(puzzle.grid, filled)):
        if given not in (BLANK, written):
            raise WrongAnswerError(f"The cell {divmod(cell, puzzle.board.cols)} was changed.")
    unused = set(puzzle.words)
    for slot in puzzle.slots:
        word = tuple(filled[cell] for cell in slot)
        if word not in unused:
            first = divmod(slot[0], puzzle.board.cols)
            raise WrongAnswerError(f"A word from {first} is not in the list, or is used twice.")
        unused.remove(word)
    return 0


def leave_one_cell_blank(answer: str) -> str:
    rows = [line.split(" ") for line in answer.split("\n")]
    row = next(row for row in rows if set(row) != {BLOCK})
    row[next(col for col, token in enumerate(row) if token != BLOCK)] = BLANK
    return "\n".join(map(" ".join, rows))
