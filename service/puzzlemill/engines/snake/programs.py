"""Programs that steer a snake: reading and writing them as S-expressions, and running them.

A program is a tree. A leaf turns the snake, or not, and makes one move. `Prog2` runs both of its
branches in turn, and a sensor runs its first if it is true and otherwise its second. When the tree
ends it starts again. The game ends when the snake dies or starves.

To be run, the tree is compiled into a jump table, which needs no stack and skips every `Prog2`.
"""

import re
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.errors import InputError, unknown
from puzzlemill.core.kernel import kernel
from puzzlemill.core.surface import EDGE, Neighbours, Surface
from puzzlemill.engines.snake.game import EATEN, HEAD, Game, can_enter, enter, free_in, new_game
from puzzlemill.engines.snake.lower_bounds import heading_of
from puzzlemill.engines.snake.model import Cells, PuzzleArrays

Program: TypeAlias = bytes
"""A tree's nodes in prefix order, each as its index in `WORDS`."""

LEAVES = ("TurnLeft", "MoveForward", "TurnRight")
BASIC_SENSORS = ("IfFoodAhead", "IfDangerAhead", "IfDangerLeft", "IfDangerRight")
FURTHER_SENSORS = (
    "IfFoodLeft",
    "IfFoodRight",
    "IfDangerTwoAhead",
    "IfMovingRight",
    "IfMovingDown",
    "IfMovingLeft",
    "IfMovingUp",
)
WORDS = (*LEAVES, "Prog2", *BASIC_SENSORS, *FURTHER_SENSORS)
_FORWARD, PROG2 = WORDS.index("MoveForward"), WORDS.index("Prog2")

MAX_NODES = 10_000
STARVATION_MOVES_PER_CELL = 2
"""A snake starves after this many moves for each cell of the board without a meal."""

_TOKEN = re.compile(r";.*|[()]|[^\s();]+")
_LINE_WIDTH = 100


class Arena(NamedTuple):
    """A board and a starting pose, on which any program can play any list of foods."""

    neighbours: Neighbours
    sightlines: Neighbours
    """The neighbour table without walls: a sensor sees food at any distance, and through walls."""
    start: Game
    heading: int


def arena_of(surface: Surface, puzzle: PuzzleArrays) -> Arena:
    heading = heading_of(puzzle.neighbours, puzzle.body)
    return Arena(puzzle.neighbours, surface.neighbours, new_game(puzzle), heading)


def run(program: Program, arena: Arena, foods: Cells) -> Cells:
    """The path of one game, without the move that kills the snake."""
    path = np.empty(len(foods) * STARVATION_MOVES_PER_CELL * len(arena.neighbours), np.int16)
    made = _play(
        _jump_table(np.frombuffer(program, np.uint8)), arena, arena.start.copy(), foods, path
    )
    return path[:made]


def tally(programs: list[Program], arena: Arena, boards: Cells) -> NDArray[np.int64]:
    """Each program's meals and moves over several games. A row of `boards` is one game's foods."""
    ends = np.cumsum([0, *map(len, programs)])
    return _tally(np.frombuffer(b"".join(programs), np.uint8), ends, arena, boards)


def branch_end(program: Program, node: int) -> int:
    """The index just after the subtree whose root is `node`."""
    open_branches = 1
    while open_branches:
        open_branches += 1 if program[node] >= PROG2 else -1
        node += 1
    return node


def parse(text: str) -> Program:
    """Read an S-expression. Case is ignored, a leaf may have brackets, and `;` starts a comment."""
    codes = {word.lower(): code for code, word in enumerate(WORDS)}
    tokens = (match[0] for match in _TOKEN.finditer(text) if not match[0].startswith(";"))
    program = bytearray()
    # For each open bracket, its word and how many branches it still lacks.
    unclosed: list[tuple[str, int]] = []
    for token in tokens:
        if program and not unclosed:
            raise InputError(f"The program is complete before {token!r:.40}.")
        if token == ")":
            if not unclosed:
                raise InputError("The program starts with a closing bracket.")
            if (closed := unclosed.pop())[1]:
                raise _wrong_branch_count(closed[0])
            continue
        word = next(tokens, ")") if token == "(" else token
        if word.lower() not in codes:
            raise unknown("program word", word[:40], WORDS)
        code = codes[word.lower()]
        if unclosed:
            parent, lacking = unclosed.pop()
            if not lacking:
                raise _wrong_branch_count(parent)
            unclosed.append((parent, lacking - 1))
        if token == "(":
            unclosed.append((WORDS[code], 2 if code >= PROG2 else 0))
        elif code >= PROG2:
            raise _wrong_branch_count(WORDS[code])
        program.append(code)
        if len(program) > MAX_NODES:
            raise InputError(f"A program has at most {MAX_NODES:,} words.")
    if unclosed:
        raise InputError(f"The bracket before {unclosed[-1][0]} is never closed.")
    if not program:
        raise InputError("The program is empty.")
    return bytes(program)


def _wrong_branch_count(word: str) -> InputError:
    if word in LEAVES:
        return InputError(f"{word} takes no branches.")
    return InputError(f"{word} takes two branches, as in ({word} TurnLeft MoveForward).")


def written(program: Program, indent: int = 0) -> str:
    """An S-expression, with each branch on one line if it fits."""
    word = WORDS[program[0]]
    if len(program) == 1:
        return word
    split = branch_end(program, 1)
    first, second = (written(part, indent + 1) for part in (program[1:split], program[split:]))
    line = f"({word} {first} {second})"
    gap = "\n" + " " * (indent + 1)
    fits = "\n" not in line and indent + len(line) <= _LINE_WIDTH
    return line if fits else f"({word}{gap}{first}{gap}{second})"


@kernel
def _jump_table(program: NDArray[np.uint8]) -> NDArray[np.int32]:
    """A row for each node: the next node if false or a leaf, the next node if true, and its word.

    An extra last row points to the first node to run.
    """
    size = len(program)
    ends, first_to_run = np.empty(size, np.int32), np.empty(size, np.int32)
    for node in range(size - 1, -1, -1):
        ends[node] = ends[ends[node + 1]] if program[node] >= PROG2 else node + 1
        first_to_run[node] = first_to_run[node + 1] if program[node] == PROG2 else node
    table = np.empty((size + 1, 3), np.int32)
    table[0, 0] = table[size, 0] = first_to_run[0]
    for node in range(size):
        table[node, 2] = program[node]
        if program[node] >= PROG2:
            # Until this loop reaches a node, its column 0 holds the node to run after its subtree.
            first, second, afterwards = node + 1, ends[node + 1], table[node, 0]
            table[first, 0] = first_to_run[second] if program[node] == PROG2 else afterwards
            table[second, 0] = afterwards
            table[node, 0], table[node, 1] = first_to_run[second], first_to_run[first]
    return table


@kernel
def _play(table: NDArray[np.int32], arena: Arena, game: Game, foods: Cells, path: Cells) -> int:
    """Play a game to its end, and return the moves made. As many as fit are written to `path`."""
    neighbours, sightlines, _, heading = arena
    # `sight[cell, direction]` is the food if it lies that way. Older foods' marks do no harm.
    sight = np.full(neighbours.shape, EDGE, np.int16)
    node, made = table[-1, 0], 0
    for meal in range(len(foods)):
        food = foods[meal]
        for direction in range(4):
            cell = sightlines[food, direction]
            while cell != EDGE and cell != food:
                sight[cell, direction ^ 2] = food
                cell = sightlines[cell, direction]
        starved = made + STARVATION_MOVES_PER_CELL * len(neighbours)
        while game[EATEN] == meal:
            head, left, right = game[HEAD], (heading + 3) & 3, (heading + 1) & 3
            ahead = neighbours[head, heading]
            # One bit for each sensor, in the order of `WORDS`.
            senses = (
                int(sight[head, heading] == food)
                | int(not can_enter(game, ahead)) << 1
                | int(not can_enter(game, neighbours[head, left])) << 2
                | int(not can_enter(game, neighbours[head, right])) << 3
                | int(sight[head, left] == food) << 4
                | int(sight[head, right] == food) << 5
                | int((ahead == EDGE) | (free_in(game, neighbours[ahead, heading]) > 2)) << 6
                | 1 << (7 + heading)
            ) << (PROG2 + 1)
            while table[node, 2] > PROG2:
                node = table[node, senses >> int(table[node, 2]) & 1]
            heading = int(heading + table[node, 2] - _FORWARD) & 3
            node, cell = table[node, 0], neighbours[head, heading]
            if made == starved or not can_enter(game, cell):
                return made
            enter(game, foods, cell)
            if made < len(path):
                path[made] = cell
            made += 1
    return made


@kernel
def _tally(
    programs: NDArray[np.uint8], ends: NDArray[np.int64], arena: Arena, boards: Cells
) -> NDArray[np.int64]:
    totals = np.zeros((len(ends) - 1, 2), np.int64)
    no_path = np.empty(0, np.int16)
    for number in range(len(totals)):
        table = _jump_table(programs[ends[number] : ends[number + 1]])
        for board in range(len(boards)):
            game = arena.start.copy()
            totals[number, 1] += _play(table, arena, game, boards[board], no_path)
            totals[number, 0] += game[EATEN]
    return totals
