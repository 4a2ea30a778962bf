import json
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError
from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import SURFACES, Surface
from puzzlemill.engines.snake import programs
from puzzlemill.engines.snake.evolution import Evolution, EvolutionParams
from puzzlemill.engines.snake.model import arrays_of
from puzzlemill.engines.snake.programs import LEAVES, WORDS, parse, written
from tests.engines.snake.reference import is_done, made, moved, puzzle, puzzles, solve, start

TREES = st.recursive(
    st.sampled_from(LEAVES),
    lambda branch: st.tuples(st.sampled_from(WORDS[len(LEAVES) :]), branch, branch),
    max_leaves=12,
)
CAREFUL = "(IfDangerAhead (IfDangerLeft TurnRight TurnLeft) MoveForward)"


def text_of(tree):
    return tree if isinstance(tree, str) else f"({' '.join(map(text_of, tree))})"


class Player:
    """Runs a tree by plain recursion, on the reference rules."""

    def __init__(self, snake):
        self.snake, self.surface, self.state = snake, Surface.of(snake), start(snake)
        head, *behind = snake["body"]
        self.heading = next(
            way for way in range(4) if not behind or self.surface.step(behind[0], way) == head
        )

    def path(self, tree):
        cells, hungry = [], 0
        for leaf in (leaf for _ in count() for leaf in self.leaves(tree)):
            self.heading = (self.heading + LEAVES.index(leaf) - 1) % 4
            self.state = moved(self.snake, self.state, "RDLU"[self.heading])
            if not self.state or hungry == 2 * self.surface.size:
                return cells
            cells.append(self.surface.index(self.state[0][0]))
            hungry = 0 if self.state[2] else hungry + 1
            if is_done(self.snake, self.state):
                return cells
        return None

    def leaves(self, tree):
        if isinstance(tree, str):
            yield tree
        elif tree[0] == "Prog2":
            yield from self.leaves(tree[1])
            yield from self.leaves(tree[2])
        else:
            yield from self.leaves(tree[1] if self.senses(tree[0]) else tree[2])

    def senses(self, word):
        body, eaten, growing = self.state
        if word.startswith("IfMoving"):
            return word[8] == "RDLU"[self.heading]
        way = (self.heading + word.endswith("Right") - word.endswith("Left")) % 4
        line = [body[0]]
        while len(line) < 12 and (cell := self.surface.step(line[-1], way)):
            line.append(cell)
        if word.startswith("IfFood"):
            return self.snake["foods"][eaten] in line[1:]
        if word == "IfDangerTwoAhead":
            blocked = not set(line[1:3]).isdisjoint(self.snake["walls"]) or len(line) < 3
            return blocked or line[2] in body[: max(0, len(body) + growing - 2)]
        return moved(self.snake, self.state, "RDLU"[way]) is None


@given(TREES, puzzles(shifts=False, side=5, most_foods=8), st.booleans())
@settings(max_examples=300)
def test_jump_table_plays_as_the_tree_does(tree, snake, guarded):
    if guarded:  # Most random trees die at once, which would test little.
        swerve = ("IfDangerLeft", "TurnRight", "TurnLeft")
        tree = ("IfDangerAhead", swerve, ("IfDangerLeft", "MoveForward", tree))
    arrays = arrays_of(snake)
    arena = programs.arena_of(Surface.of(snake), arrays)
    path = programs.run(parse(text_of(tree)), arena, arrays.foods)
    assert path.tolist() == Player(snake).path(tree)


@given(TREES)
def test_written_program_reads_back(tree):
    program = parse(text_of(tree))
    assert parse(written(program)) == program
    assert written(program).split() == text_of(tree).split()


def test_case_comments_and_bracketed_leaves_are_accepted():
    loose = "; (a comment\n(ifdangerahead(IfDangerLeft (TurnRight) turnleft)\n\tMOVEFORWARD) ; end"
    assert parse(loose) == parse(CAREFUL)


def test_program_may_be_given_as_the_text_of_its_file():
    text = "; puzzlemill evolve --seed 1\n(Prog2 MoveForward MoveForward)\n"
    assert solve(puzzle(1, 9, [(0, 0)], [(0, 8)]), "evolved", program=text)["moves"] == "R" * 8


def test_deeply_nested_program_runs():
    deep = "(Prog2 " * 4000 + "MoveForward" + " MoveForward)" * 4000
    assert solve(puzzle(1, 9, [(0, 0)], [(0, 8)]), "evolved", program=deep)["moves"] == "R" * 8


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("; nothing", "empty"),
        ("(Prog2 TurnLeft)", "Prog2 takes two branches"),
        ("(Prog2 TurnLeft TurnLeft TurnLeft)", "Prog2 takes two branches"),
        ("(Prog2 Prog2 TurnLeft)", "Prog2 takes two branches"),
        ("(TurnLeft TurnLeft)", "TurnLeft takes no branches"),
        ("(Prog2 TurnLeft TurnLeft", "never closed"),
        ("TurnLeft TurnRight", "complete before 'TurnRight'"),
        (")", "closing bracket"),
        ("(IfFodAhead TurnLeft TurnLeft)", "Did you mean 'IfFoodAhead'"),
        pytest.param("(Prog2 TurnLeft " * 6000, "at most 10,000 words", id="too long"),
    ],
)
def test_bad_program_is_refused_with_its_fault(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


def bred(seed, **params):
    small = {"rows": 6, "cols": 8, "population": 300, "generations": 10}
    evolution = Evolution(EvolutionParams.parse(small | params, Sources()), seed)
    return evolution, list(evolution.generations())


def test_breeding_repeats_from_its_seed_and_improves():
    evolution, generations = bred(1)
    assert generations == bred(1)[1] != bred(2)[1]
    assert generations[-1].mean > generations[0].mean
    assert evolution.score(generations[-1].champion) > evolution.score(generations[0].champion)


def test_further_sensors_are_used_only_when_asked_for():
    def words(sensors):
        return {WORDS[code] for each in bred(3, sensors=sensors)[1] for code in each.champion}

    assert words("basic").isdisjoint(programs.FURTHER_SENSORS)
    assert not words("all").isdisjoint(programs.FURTHER_SENSORS)


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize(("rows", "cols"), [(11, 20), (10, 22)])
def test_bundled_program_beats_the_published_score(surface, rows, cols):
    board = {"surface": surface, "rows": rows, "cols": cols, "foods": 217}
    snakes = [made("marathon", seed, **board)["puzzle"] for seed in range(20)]
    assert sum(solve(snake, "evolved")["eaten"] for snake in snakes) > 51 * len(snakes)


def test_evolve_saves_a_program_that_solve_runs_and_its_first_line_breeds_again(cli):
    flags = ["--rows", 6, "--cols", 8, "--population", 100, "--generations", 3]
    run = cli("evolve", *flags, "--out", "best.lisp")
    assert [line.split(":")[0] for line in run.stderr.splitlines() if "mean" in line] == [
        f"Generation {number}" for number in range(4)
    ]
    saved = (cli.folder / "best.lisp").read_text()
    assert cli(*saved.splitlines()[0].split()[2:]).stdout == saved

    (cli.folder / "notepad.lisp").write_text(saved.replace("\n", "\r\n"), "utf-16")
    snake = made("marathon")["puzzle"]
    words = ["solve", "snake", "-", "--strategy", "evolved", "--program", "notepad.lisp"]
    solution = cli.json(*words, stdin=json.dumps(snake), status=1)
    assert solution == solve(snake, "evolved", program=written(parse(saved)))
