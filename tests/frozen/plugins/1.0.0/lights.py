"""A whole kind of puzzle in one file: turn every lamp off.

Pressing a lamp switches it and its neighbours. Lamps are numbered from 1 in reading order.
"""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import xor
from typing import Any, TypedDict

import numpy as np
from pydantic import Field

from puzzlemill.core.engine import Engine, Generator, Verdict
from puzzlemill.core.errors import InputError
from puzzlemill.core.language import Language
from puzzlemill.core.params import Options, Params
from puzzlemill.core.question import Number, Question
from puzzlemill.core.record import BANDS, Grade, Status, shaped
from puzzlemill.core.scene import FAINT, KEY, PAPER, Disc, Label, Scene, Shape, centre
from puzzlemill.core.seams import SEAM_MARGIN, gate_label, gates
from puzzlemill.core.stream import Stream, shuffle
from puzzlemill.core.surface import DIRECTIONS, EDGE, Surface, SurfaceName
from puzzlemill.core.symmetry import SIDE_BITS, standard_pose

MOST_PRESSES = 4
LONGEST_SIDE = 6
LIT = "#ffd23f"


class Lights(TypedDict):
    surface: SurfaceName
    rows: int
    cols: int
    lit: list[int]


class Solution(TypedDict):
    status: Status
    presses: list[int]


class Scramble(Params):
    rows: int = Field(4, ge=3, le=LONGEST_SIDE, description="Height in lamps.")
    cols: int = Field(4, ge=3, le=LONGEST_SIDE, description="Width in lamps.")
    presses: int = Field(3, ge=1, le=MOST_PRESSES, description="How many lamps to press.")


def read(value: object) -> Lights:
    puzzle = shaped(value, Lights, "a board of lamps")
    board = Surface.of(puzzle)
    lamps = set(range(1, board.size + 1)) if max(board.rows, board.cols) <= LONGEST_SIDE else set()
    if not puzzle["lit"] or not lamps.issuperset(puzzle["lit"]):
        raise InputError(f"A board has at most {LONGEST_SIDE} lamps a side, and some are lit.")
    return puzzle


def switched(board: Surface, lamp: int) -> set[int]:
    return {lamp} | {int(index) + 1 for index in board.neighbours[lamp - 1] if index != EDGE}


def scramble(params: Scramble, stream: Stream) -> Lights:
    """Press some lamps of a dark board. Pressing the same ones again solves it."""
    lamps = np.arange(1, params.board.size + 1)
    lit: set[int] = set()
    while not lit:
        shuffle(stream, lamps)
        lit = reduce(xor, (switched(params.board, int(lamp)) for lamp in lamps[: params.presses]))
    return Lights(surface=params.surface, rows=params.rows, cols=params.cols, lit=sorted(lit))


def solve(puzzle: Lights, options: Options) -> Solution:
    """Try every set of lamps, the smallest first."""
    board, lit = Surface.of(puzzle), set(puzzle["lit"])
    effects = {lamp: switched(board, lamp) for lamp in range(1, board.size + 1)}
    for size in range(1, MOST_PRESSES + 1):
        for presses in combinations(effects, size):
            if reduce(xor, (effects[lamp] for lamp in presses)) == lit:
                return Solution(status="solved", presses=list(presses))
    return Solution(status="unknown", presses=[])


def left_on(puzzle: Lights, presses: Sequence[int]) -> int:
    """Play the presses by the rules, with none of the solver's code, and count the lit lamps."""
    board = Surface.of(puzzle)
    lit = {board.cell(lamp - 1) for lamp in puzzle["lit"]}
    for cell in (board.cell(lamp - 1) for lamp in presses):
        lit ^= {cell, *filter(None, (board.step(cell, direction) for direction in DIRECTIONS))}
    return len(lit)


def audit(puzzle: Lights, stored: Any) -> str | None:
    try:
        solution = shaped(stored, Solution, "a solution")
        verdict = check(puzzle, solution, key(puzzle, solution))
    except InputError as error:
        return str(error)
    return None if verdict else verdict.reason


def check(puzzle: Lights, solution: Solution, answer: object) -> Verdict:
    if not isinstance(answer, str) or not re.fullmatch(r"( *[0-9]{1,2}\b)* *", answer):
        raise InputError("An answer is the numbers of the lamps to press, such as: 1 6 12")
    presses = list(map(int, answer.split()))
    if not all(1 <= lamp <= Surface.of(puzzle).size for lamp in presses):
        return Verdict(False, "There is no such lamp.")
    if count := left_on(puzzle, presses):
        return Verdict(False, f"Lamps left on: {count}.")
    return Verdict(True, "Every lamp is off.", shortest=len(presses) == len(solution["presses"]))


def key(puzzle: Lights, solution: Solution) -> str:
    return " ".join(map(str, solution["presses"]))


def grade(puzzle: Lights, solution: Solution) -> Grade:
    presses = len(solution["presses"])
    return Grade(version=1, difficulty=BANDS[presses - 1], score=presses, metrics={})


def fingerprint(puzzle: Lights) -> bytes:
    board = Surface.of(puzzle)
    values = np.isin(np.arange(1, board.size + 1), puzzle["lit"]).astype(np.uint8) << SIDE_BITS
    return standard_pose(board, values, [board.cell(lamp - 1) for lamp in puzzle["lit"]])


def rules(view: Lights, say: Language) -> list[str]:
    return [
        say(
            "Turn every lamp off. A press switches a lamp and its neighbours. "
            "Lamps beside the same small letter are neighbours too.",
            "关掉所有的灯。按一盏灯，它和相邻的灯都会切换。靠着相同小写字母的灯也相邻。",
        )
    ]


def draw(view: Lights, say: Language, presses: Sequence[int] = ()) -> Scene:
    board = Surface.of(view)
    shapes: list[Shape] = [*map(gate_label, gates(board, lambda cell, direction: True))]
    sketch = [""] * board.rows
    for lamp in range(1, board.size + 1):
        cell, is_lit, is_pressed = board.cell(lamp - 1), lamp in view["lit"], lamp in presses
        shapes += [
            Disc(centre(cell), 0.46, KEY if is_pressed else FAINT),
            Disc(centre(cell), 0.4, LIT if is_lit else PAPER),
            Label(centre(cell), str(lamp), 0.35),
        ]
        sketch[cell[0]] += ("[{}]" if is_pressed else " {} ").format("O" if is_lit else ".")
    alt = say("These lamps are lit: ", "亮着的灯：") + ", ".join(map(str, view["lit"]))
    return Scene(board.rows, board.cols, shapes, sketch, alt, SEAM_MARGIN, rules(view, say)[0])


def draw_solved(puzzle: Lights, solution: Solution, say: Language) -> Scene:
    return draw(puzzle, say, solution["presses"])


def fewest_presses(puzzle: Lights, solution: Solution, say: Language) -> Question:
    return Question(
        rules=rules(puzzle, say),
        picture=draw(puzzle, say),
        ask=say("How many presses does it take, at the fewest?", "最少要按几次？"),
        key=Number(len(solution["presses"])),
        feedback=say("Press: ", "按：") + key(puzzle, solution),
        worked=draw_solved(puzzle, solution, say),
    )


ENGINE = Engine[Lights, Lights, Solution, Options](
    kind="lights",
    title=("Lights", "关灯"),
    summary="Turn every lamp off.",
    shapes=(Lights, Solution),
    generators=[
        Generator("scramble", 1, Scramble, scramble, patience=lambda params: 500, examples=[{}])
    ],
    preset=lambda band, given: {"presses": BANDS.index(band) + 1},
    read=read,
    view=lambda puzzle: puzzle,
    solver_options=Options,
    solve=solve,
    explain=lambda puzzle, solution: f"No {MOST_PRESSES} presses or fewer turn every lamp off.",
    audit=audit,
    check=check,
    key=key,
    grade=grade,
    grader_version=1,
    fingerprint=fingerprint,
    fingerprint_version=1,
    draw=draw,
    draw_solved=draw_solved,
    rules=rules,
    questions={"fewest-presses": fewest_presses},
)
