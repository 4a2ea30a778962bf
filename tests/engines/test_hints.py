"""From any position at all, following hints solves the puzzle."""

import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlemill
from puzzlemill import InputError
from puzzlemill.core.hints import HintRequest
from puzzlemill.core.surface import MOVES, SURFACES, Surface
from puzzlemill.engines.maze.tilings import TILINGS
from puzzlemill.engines.snake.checker import walk
from puzzlemill.generation.checked import CheckedPuzzle
from tests.support.banks import PETS

QUICK = settings(max_examples=12, derandomize=True, deadline=None)
CHOICES = st.lists(st.integers(0, 11), max_size=60)
SEEDS = st.integers(0, 2)


def small_size(tiling, surface):
    """Some tilings meet themselves across a seam only at an odd or an even size."""
    boards = (Surface(surface, rows, cols) for rows in (4, 5) for cols in (5, 6))
    board = next(filter(TILINGS[tiling].fits, boards))
    return {"rows": board.rows} | ({} if tiling == "circle" else {"cols": board.cols})


MAZES = [
    {"tiling": name, "surface": surface, "braid_percent": braid} | small_size(name, surface)
    for name, tiling in TILINGS.items()
    for surface in tiling.surfaces
    for braid in (0, 60)
] + [{"generator": "obstacles", "rows": 7, "cols": 7, "surface": "klein"}]
SNAKES = [
    {**design, "surface": surface}
    for surface in SURFACES
    for design in (
        {"generator": "riddle", "rows": 4, "cols": 5, "length": 6, "foods": 3},
        {"generator": "shift", "rows": 4, "cols": 4, "length": 7},
        {"generator": "marathon", "rows": 4, "cols": 6, "foods": 18},
    )
] + [{"generator": "marathon", "rows": 3, "cols": 4, "length": 1, "foods": 11}]
CROSSWORDS = [
    {"words": PETS, "rows": 12, "cols": 12, "effort": 0},
    {"words": "animals", "word_count": 5, "effort": 0, "surface": "mobius", "given": 1},
    {"words": ["otter", "stoat", "toast", "trout"], "effort": 0, "islands": True},
    {"words": "chengyu", "word_count": 4, "effort": 0},
    {"words": {"café": "Bar", "école": "School", "işçi": "Worker"}, "effort": 0, "islands": True},
]


def named(design):
    return "-".join(str(value) for value in design.values() if isinstance(value, str | int))


def made(kind, design, seed):
    return _made(kind, json.dumps(design), seed)


@cache
def _made(kind, design, seed):
    return CheckedPuzzle(puzzlemill.make(kind, seed, **json.loads(design)), one_of_many=True)


def hint(puzzle, type, answer, **more):
    return puzzle.hint(HintRequest(type=type, answer=answer, **more))


def steps_of(puzzle, route):
    return route.split() if puzzle.record["puzzle"].get("style") == "graph" else list(route)


def wander(puzzle, choices):
    """A legal route, each of whose moves is picked by one of the choices."""
    tiling = puzzle.record["puzzle"].get("tiling")
    names, between = (TILINGS[tiling].moves, " ") if tiling else (MOVES, "")
    route = []
    for choice in choices:
        verdicts = {name: puzzle.check(between.join([*route, name])) for name in names}
        legal = [name for name, verdict in verdicts.items() if "route ends" in verdict.reason]
        if legal:
            route.append(legal[choice % len(legal)])
    return between.join(route)


def follow_moves(puzzle, route, most):
    """Take hints until none is left. Only the first may take moves back."""
    planned_from = None
    for taken in range(most):
        given = hint(puzzle, "move", route, planned_from=planned_from)
        if given.answer is None:
            return route
        before, after = steps_of(puzzle, route), steps_of(puzzle, given.answer)
        assert after[:-1] == before[: len(before) - given.undone]
        assert not (taken and given.undone)
        route, planned_from = given.answer, given.planned_from
    pytest.fail("The hints never ended.")


@pytest.mark.parametrize("design", MAZES, ids=named)
@settings(QUICK, max_examples=5)
@given(seed=SEEDS, choices=CHOICES)
def test_hints_lead_out_of_a_maze_from_wherever_the_player_is(design, seed, choices):
    maze = made("maze", design, seed)
    assert maze.check(follow_moves(maze, wander(maze, choices), 200)).correct


@pytest.mark.parametrize("design", SNAKES, ids=named)
@settings(QUICK, max_examples=6)
@given(seed=st.integers(0, 1), choices=CHOICES)
def test_hints_finish_a_snakes_route_from_wherever_the_player_is(design, seed, choices):
    snake = made("snake", design, seed)
    assert snake.check(follow_moves(snake, wander(snake, choices), 600)).correct


@pytest.mark.parametrize("design", [*MAZES[::5], *SNAKES[:3]], ids=named)
def test_hints_from_the_start_give_a_route_as_short_as_the_key(design):
    puzzle = made("snake" if design in SNAKES else "maze", design, 0)
    route = follow_moves(puzzle, "", 600)
    assert len(steps_of(puzzle, route)) == puzzle.record["solution"]["length"]


def can_be_finished(snake, route):
    """Depth-first search over poses, with only the checker's rules."""
    puzzle, seen, routes = snake.puzzle, set(), [route]
    while routes:
        walked = walk(puzzle, route := routes.pop())
        if walked.fault is None:
            return True
        pose = tuple(walked.trail[::-1][: len(puzzle["body"]) + len(walked.meals)])
        state = pose, len(walked.meals), len(route) in walked.meals
        if len(walked.trail) == len(puzzle["body"]) + len(route) and state not in seen:
            seen.add(state)
            routes += [route + move for move in MOVES]
    return False


@pytest.mark.parametrize("design", SNAKES[:2] + SNAKES[6:7], ids=named)
@QUICK
@given(seed=st.integers(0, 1), choices=CHOICES)
def test_snake_is_taken_back_no_further_than_it_must_be(design, seed, choices):
    snake = made("snake", design, seed)
    route = wander(snake, choices)
    undone = hint(snake, "move", route).undone
    assert undone == 0 or not can_be_finished(snake, route[: len(route) - undone + 1])


def test_player_in_a_dead_end_is_taken_back_to_the_fork():
    maze = made("maze", {"generator": "prim", "rows": 6, "cols": 6}, 1)
    key = maze.key()
    astray = [
        key[:kept] + move
        for kept in range(1, len(key))
        for move in MOVES
        if move not in (key[kept], MOVES[MOVES.index(key[kept - 1]) ^ 2])
        and "route ends" in maze.check(key[:kept] + move).reason
    ]
    assert astray
    for route in astray:
        given = hint(maze, "move", route)
        assert (given.answer, given.undone) == (key[: len(route)], 1)


def test_player_on_a_longer_way_round_is_led_on_and_not_back():
    maze = made("maze", {"generator": "obstacles", "open_percent": 100, "rows": 4, "cols": 4}, 1)
    given = hint(maze, "move", "RRDL")
    assert (given.answer, given.undone) == ("RRDLD", 0)


@pytest.mark.parametrize("design", [MAZES[0], MAZES[-3], SNAKES[0]], ids=named)
@QUICK
@given(data=st.data())
def test_illegal_moves_and_those_past_the_end_are_taken_back(design, data):
    puzzle = made("snake" if design in SNAKES else "maze", design, 0)
    key = steps_of(puzzle, puzzle.key())
    tail = data.draw(st.lists(st.sampled_from(sorted(set(key))), max_size=12))
    route = " ".join(key[: data.draw(st.sampled_from([0, 3, len(key)]))] + tail)
    first = hint(puzzle, "move", route).answer or puzzle.key()
    assert puzzle.check(follow_moves(puzzle, first, 200)).correct


def test_graph_mazes_route_may_be_given_as_cells():
    maze = made("maze", {"tiling": "hex", "rows": 4, "cols": 4}, 1)
    solution = maze.record["solution"]
    assert hint(maze, "move", solution["cells"][:3]).answer.split() == solution["moves"].split()[:3]


@pytest.mark.parametrize("type", ["letter", "word"])
@pytest.mark.parametrize("design", CROSSWORDS, ids=range(len(CROSSWORDS)))
@settings(QUICK, max_examples=6)
@given(data=st.data())
def test_hints_fill_a_crossword_whatever_is_in_it_and_none_is_wasted(design, type, data):
    crossword = made("crossword", design, 1)
    key = crossword.record["puzzle"]["grid"]
    entries = {
        f"{clue['number']} {clue['direction']}": list(map(tuple, clue["cells"]))
        for clue in crossword.view["clues"]
    }
    grid = {
        (row, col): crossword.view["grid"][row][col]
        or data.draw(st.sampled_from(["", "Q", key[row][col]]))
        for row, col in sorted({cell for cells in entries.values() for cell in cells})
    }
    while True:
        so_far = {name: [grid[cell] for cell in cells] for name, cells in entries.items()}
        entry = data.draw(st.sampled_from(list(entries)))
        row, col = data.draw(st.sampled_from(entries[entry]))
        given = hint(crossword, type, so_far, entry=entry, row=row, col=col)
        if given.answer is None:
            break
        ((name, letters),) = given.answer.items()
        written = {cell: each for cell, each in zip(entries[name], letters, strict=True) if each}
        assert len(written) == (1 if type == "letter" else len(letters))
        assert all(each == key[row][col] for (row, col), each in written.items())
        assert grid[row, col] == key[row][col] or (row, col) in written
        assert grid | written != grid
        grid |= written
    assert crossword.check({name: "".join(letters) for name, letters in so_far.items()}).correct


def test_letter_that_was_typed_in_lower_case_is_not_given_again():
    crossword = made("crossword", CROSSWORDS[0], 1)
    name, word = next(iter(crossword.key().items()))
    given = hint(crossword, "letter", {name: word[:2].lower()}, entry=name)
    assert given.answer == {name: ["", "", word[2], *[""] * (len(word) - 3)]}


def test_word_with_a_letter_too_many_is_not_taken_for_right():
    crossword = made("crossword", CROSSWORDS[0], 1)
    name, word = next(iter(crossword.key().items()))
    assert hint(crossword, "word", crossword.key() | {name: word + "S"}).answer == {name: [*word]}


def test_answer_so_far_may_be_written_in_any_way_that_check_takes():
    crossword = made("crossword", CROSSWORDS[0], 1)
    short = {name.replace(" across", "A"): word for name, word in crossword.key().items()}
    assert hint(crossword, "letter", json.dumps(short)).answer is None


@pytest.mark.parametrize(
    ("kind", "type", "answer", "cause"),
    [
        ("maze", "word", "", "There is no maze hint 'word'"),
        ("maze", "move", "RX", "Move 2 is 'X'"),
        ("maze", "move", "R" * 10**5, "too long"),
        ("snake", "move", {"1 across": "CAT"}, "A route is a string"),
        ("crossword", "word", "RRD", "a JSON object of entries"),
        ("crossword", "word", {"99 down": "CAT"}, "no entry '99 down'"),
    ],
    ids=range(6),
)
def test_malformed_request_is_refused_with_its_cause(kind, type, answer, cause):
    design = {"maze": MAZES[0], "snake": SNAKES[0], "crossword": CROSSWORDS[0]}[kind]
    with pytest.raises(InputError, match=cause):
        hint(made(kind, design, 1), type, answer)
