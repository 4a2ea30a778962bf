"""Small puzzles of every sort that the judges' problems take, and the problems' verdicts."""

from functools import cache

import puzzlemill
from puzzlemill.core.standalone.programs import mark_all
from puzzlemill.core.standalone.reading import Input, Output, WrongAnswerError
from puzzlemill.core.surface import SURFACES
from puzzlemill.engines import engine_for

# These differ in one letter that nothing crosses, so they often fit in more than one way.
RHYMES = dict.fromkeys(["cat", "cot", "cut", "tan", "ten", "tin", "nets", "nuts", "stack"], "")
SCRIPTS = dict.fromkeys(["一心一意", "三心二意", "नमस्ते", "मन", "שלום", "לחם", "café"], "")

_ON_EVERY_SURFACE = {
    "wallmaze": [{"kind": "maze", "rows": 4, "cols": 5, "braid_percent": 100}],
    "obstaclemaze": [{"kind": "maze", "generator": "obstacles", "rows": 5, "cols": 6}],
    "graphmaze": [
        {"kind": "maze", "tiling": tiling, "rows": 6, "braid_percent": 100}
        for tiling in ("hex", "triangle", "weave")
    ],
    "snakeriddle": [{"kind": "snake", "rows": 4, "cols": 5, "length": 6, "foods": 3}],
    "snakeshift": [
        {"kind": "snake", "generator": "shift", "rows": 4, "cols": 4, "length": length}
        for length in (1, 2, 6)
    ],
    "snakemarathon": [
        {"kind": "snake", "generator": "marathon", "rows": 3, "cols": 3, "length": 1, "foods": 8},
        {"kind": "snake", "generator": "marathon", "rows": 3, "cols": 4, "length": 4, "foods": 2},
    ],
    "crossword": [{"kind": "crossword", "words": RHYMES, "effort": 20}],
}
_OTHERS = {
    "wallmaze": [{"kind": "maze", "shape": "heart", "rows": 12}],
    "graphmaze": [{"kind": "maze", "tiling": "circle", "rows": 4, "braid_percent": 100}],
    "crossword": [
        {"kind": "crossword", "words": SCRIPTS, "islands": True, "effort": 20},
        {"kind": "crossword", "words": RHYMES, "islands": True, "given": 1, "effort": 20},
        {"kind": "crossword", "generator": "dense", "rows": 4},
    ],
}
DESIGNS = {
    name: [
        *({**design, "surface": surface} for design in designs for surface in SURFACES),
        *_OTHERS.get(name, []),
    ]
    for name, designs in _ON_EVERY_SURFACE.items()
}


class Exercise:
    """A record, as Puzzlemill has it and as a judge has it."""

    def __init__(self, record):
        self.engine, self.solution = engine_for(record["kind"]), record["solution"]
        self.puzzle = self.engine.read(record["puzzle"])
        self.problem, self.text, self.key = self.engine.as_problem(self.puzzle, self.solution)
        self.case = self.problem.read(Input(self.text.encode()))

    def check(self, answer):
        return self.engine.check(self.puzzle, self.solution, answer)

    def is_accepted(self, output):
        data = output if isinstance(output, bytes) else output.encode()
        least = self.problem.mark(self.case, Output(self.key.encode()))
        try:
            mark_all([self.case], [least], self.problem.mark, Output(data))
        except WrongAnswerError:
            return False
        return True


@cache
def exercises(name):
    return [
        Exercise(puzzlemill.make(seed=seed, **design))
        for design in DESIGNS[name]
        for seed in (1, 2)
    ]


def problem_named(name):
    return exercises(name)[0].problem
