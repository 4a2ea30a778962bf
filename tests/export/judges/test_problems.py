"""The stand-alone code of each problem, held to Puzzlemill's own rules."""

import random
from itertools import pairwise, permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puzzlemill
from puzzlemill.core.problem import NoProblemError, lines
from puzzlemill.core.standalone.board import Board, open_exits
from puzzlemill.core.standalone.programs import read_cases
from puzzlemill.core.standalone.reading import MOST_OUTPUT_BYTES, Input, InvalidInputError
from puzzlemill.core.surface import MOVES, SURFACES, Surface
from puzzlemill.engines import engine_for
from puzzlemill.engines.crossword.model import letters_at, name_of
from tests.export.judges.posing import DESIGNS, Exercise, exercises, problem_named

ROUTES = ["wallmaze", "obstaclemaze", "snakeriddle", "snakeshift", "snakemarathon"]


def is_right(exercise, answer):
    verdict = exercise.check(answer)
    return verdict.correct and (exercise.problem.name == "snakemarathon" or verdict.shortest)


@st.composite
def near(draw, right, items):
    """A right answer with up to two short stretches rewritten or shuffled."""
    answer = list(right)
    for _ in range(draw(st.integers(0, 2))):
        first = draw(st.integers(0, len(answer)))
        stretch = slice(first, first + draw(st.integers(0, 4)))
        answer[stretch] = draw(st.lists(items, max_size=4) | st.permutations(answer[stretch]))
    return answer


@pytest.mark.parametrize("surface", SURFACES)
def test_board_has_the_neighbours_of_the_surface(surface):
    for rows, cols in ((3, 3), (4, 5), (5, 4)):
        exits = [list(leads_to) for leads_to in open_exits(Board(surface, rows, cols))]
        assert exits == Surface(surface, rows, cols).neighbours.T.tolist()


@pytest.mark.parametrize("name", DESIGNS)
def test_accepted_solution_is_right_and_the_wrong_one_wrong_in_every_case(name):
    for exercise in exercises(name):
        problem = exercise.problem
        answer = problem.solve(exercise.case).answer
        assert problem.name == name
        assert exercise.is_accepted(answer)
        assert not exercise.is_accepted(problem.spoil(answer))
        if name in ROUTES:
            assert is_right(exercise, answer)


@pytest.mark.parametrize("name", ROUTES)
@given(data=st.data())
def test_route_is_marked_as_check_marks_it(name, data):
    exercise = data.draw(st.sampled_from(exercises(name)))
    right = data.draw(st.sampled_from([exercise.key, exercise.problem.solve(exercise.case).answer]))
    route = "".join(data.draw(near(right, st.sampled_from(MOVES))))
    assert exercise.is_accepted(route) == is_right(exercise, route)


@pytest.mark.parametrize("name", ROUTES)
def test_every_rewriting_of_three_moves_is_marked_as_check_marks_it(name):
    chance, verdicts = random.Random(1), set()
    for exercise in exercises(name):
        key, first = exercise.key, chance.randrange(max(1, len(exercise.key) - 2))
        for kept, moves in product((first + 3, first + 1), product(MOVES, repeat=3)):
            route = key[:first] + "".join(moves) + key[kept:]
            right = is_right(exercise, route)
            assert exercise.is_accepted(route) == right
            verdicts.add((right, route == key))
    assert (False, False) in verdicts
    # Riddles and shifts are made to have one shortest route.
    assert (True, False) in verdicts or name in ("snakeriddle", "snakeshift")


@pytest.mark.parametrize("length", [1, 2, 3])
def test_every_short_route_of_an_open_shift_is_marked_as_check_marks_it(length):
    board = {"surface": "mobius", "rows": 3, "cols": 4, "walls": [], "foods": []}
    poses = {"body": [(0, 2), (0, 1), (0, 0)][:length], "target": [(2, 1), (1, 1), (1, 0)][:length]}
    engine = engine_for("snake")
    solution = engine.solve(board | poses, engine.solver_options())
    exercise = Exercise({"kind": "snake", "puzzle": board | poses, "solution": solution})
    routes = ["".join(moves) for count in range(1, 6) for moves in product(MOVES, repeat=count)]
    accepted = list(filter(exercise.is_accepted, routes))
    assert accepted == [route for route in routes if is_right(exercise, route)]
    assert len(accepted) == solution["routes"]


@given(data=st.data())
def test_path_in_a_graph_is_marked_as_check_marks_it(data):
    exercise = data.draw(st.sampled_from(exercises("graphmaze")))
    right = exercise.solution["cells"]
    nearby = sorted({beyond for cell in right for beyond in exercise.case.neighbours[cell]})
    path = data.draw(near(right, st.sampled_from(nearby)).filter(len))
    assert exercise.is_accepted(lines(len(path) - 1, path)) == is_right(exercise, path)
    assert not exercise.is_accepted(lines(len(path), path))


def test_other_shortest_paths_in_a_graph_are_accepted_and_longer_ones_are_not():
    others = 0
    for exercise in exercises("graphmaze"):
        key = exercise.solution["cells"]
        moves, *path = map(int, exercise.problem.solve(exercise.case).answer.split())
        assert is_right(exercise, path)
        assert not exercise.is_accepted(lines(moves + 2, key[:2] + key))
        others += path != key
    assert others


def marks_of_fill(exercise, grid):
    """The verdicts of the judge and of `check`, for which the crossword loses its clues too."""
    placements = [{**each, "clue": ""} for each in exercise.puzzle["placements"]]
    crossword = {**exercise.puzzle, "placements": placements}
    entries = {
        name_of(each): "".join(letters_at({"grid": grid}, each["cells"])) for each in placements
    }
    verdict = exercise.engine.check(crossword, exercise.solution, entries)
    return exercise.is_accepted(lines(*grid)), verdict.correct


def test_fills_with_two_words_swapped_are_marked_as_check_marks_them():
    verdicts = set()
    for exercise in exercises("crossword"):
        puzzle = exercise.puzzle
        solved = exercise.problem.solve(exercise.case).answer
        assert marks_of_fill(exercise, [row.split() for row in solved.split("\n")]) == (True, True)
        for one, other in permutations([each["cells"] for each in puzzle["placements"]], 2):
            if len(one) == len(other):
                grid = [row[:] for row in puzzle["grid"]]
                for (row, col), letter in zip(one, letters_at(puzzle, other), strict=True):
                    grid[row][col] = letter
                assert marks_of_fill(exercise, grid) == (False, False)  # One word is there twice.
                for (row, col), letter in zip(other, letters_at(puzzle, one), strict=True):
                    grid[row][col] = letter
                verdicts.add(marks_of_fill(exercise, grid))
    assert verdicts == {(True, True), (False, False)}


@given(data=st.data())
def test_fill_with_a_changed_cell_is_refused(data):
    exercise = data.draw(st.sampled_from(exercises("crossword")))
    tokens = exercise.key.split()
    cell = data.draw(st.integers(0, len(tokens) - 1))
    tokens[cell] = data.draw(st.sampled_from(sorted({*tokens, ".", "#", "c"} - {tokens[cell]})))
    assert not exercise.is_accepted(" ".join(tokens))


def test_crossword_s_input_has_only_the_given_letters_and_its_words_in_sorted_order():
    for exercise in exercises("crossword"):
        puzzle, case = exercise.puzzle, exercise.case
        shown = [cell for cell, token in enumerate(case.grid) if token not in ("#", ".")]
        assert shown == sorted(row * puzzle["cols"] + col for row, col in puzzle["given"])
        assert case.words == sorted(case.words)


def test_large_crossword_that_needs_a_real_search_is_filled():
    exercise = Exercise(puzzlemill.make("crossword", 1, word_count=130, effort=500))
    solved = exercise.problem.solve(exercise.case)
    assert len(exercise.case.words) > 120
    assert exercise.is_accepted(solved.answer)


def test_marathon_that_fills_its_board_is_solved_at_every_small_size():
    for rows, cols, seed in product(range(2, 8), range(2, 8), range(3)):
        length = (1, 2, cols)[seed]
        sizes = {"rows": rows, "cols": cols, "length": length, "foods": rows * cols - length}
        exercise = Exercise(puzzlemill.make("snake", seed, generator="marathon", **sizes))
        route = exercise.problem.solve(exercise.case).answer
        assert exercise.check(route)
        assert len(route) <= rows * cols * sizes["foods"]


def test_snake_without_a_proven_route_poses_no_riddle():
    exercise = exercises("snakeriddle")[0]
    with pytest.raises(NoProblemError, match="not proven"):
        exercise.engine.as_problem(exercise.puzzle, {**exercise.solution, "optimal": False})


@pytest.mark.parametrize("name", DESIGNS)
@given(garbage=st.binary() | st.text("0123456789 -\n#.").map(str.encode), data=st.data())
def test_garbage_is_a_wrong_answer_wherever_it_stands(name, garbage, data):
    exercise = data.draw(st.sampled_from(exercises(name)))
    key = exercise.key.encode()
    cut = data.draw(st.integers(0, len(key)))
    assert not exercise.is_accepted(key[:cut] + b"\xff" + garbage + key[cut:])
    assert exercise.is_accepted(key + b" " + garbage) == (not garbage.strip())


@pytest.mark.parametrize("name", DESIGNS)
def test_spacing_is_free_but_empty_and_endless_outputs_are_refused(name):
    exercise = exercises(name)[0]
    assert exercise.is_accepted("\r\n " + " \t\r\n".join(exercise.key.split()))
    for output in ("", "9" * 5000, exercise.key + " " * MOST_OUTPUT_BYTES):
        assert not exercise.is_accepted(output)


def validate(name, text):
    problem = problem_named(name)
    for case in read_cases(Input(text.encode(errors="surrogateescape")), problem.read):
        problem.solve(case)


@pytest.mark.parametrize("name", DESIGNS)
def test_validator_takes_a_test_only_in_its_exact_form(name):
    text = "1\n" + problem_named(name).samples[0]
    validate(name, text)
    spoilt = [
        text[:-1],
        text + "\n",
        "0" + text,
        "2" + text[1:],
        "\ufeff" + text,
        text + "\udcff\n",
    ]
    for place, (_, after) in enumerate(pairwise(text), 1):
        if after in " \n":
            spoilt += [text[:place] + extra + text[place:] for extra in " \r\t\n"]
    for each in spoilt:
        with pytest.raises(InvalidInputError):
            validate(name, each)


@pytest.mark.parametrize(
    ("name", "case", "cause"),
    [
        ("wallmaze", "sphere 1 2/14/0 0 0 1", "name of a surface"),
        ("wallmaze", "mobius 1 2/14/0 0 0 1", "columns must be from 3"),
        ("wallmaze", "plane 1001 1000", "cells must be from 2 to 1,000,000"),
        ("wallmaze", "plane 1 2/15/0 0 0 1", "off the board"),
        ("wallmaze", "plane 1 2/10/0 0 0 1", "both ways"),
        ("wallmaze", "plane 1 2/00/0 0 0 1", "within reach"),
        ("wallmaze", "plane 1 2/14/0 0 0 0", "must differ"),
        ("obstaclemaze", "plane 1 2/01/0 0 0 1", "only the characters"),
        ("obstaclemaze", "plane 1 2/0*/0 0 0 1", "open cells"),
        ("obstaclemaze", "plane 1 2/00/0 0 1 0", "off the board"),
        ("obstaclemaze", "plane 1 3/0*0/0 0 0 2", "within reach"),
        ("graphmaze", "3 1 0 2/0 1", "within reach"),
        ("graphmaze", "3 1 0 3/0 1", "two cells"),
        ("graphmaze", "3 2 0 2/0 1/2 1", "lower first"),
        ("graphmaze", "3 2 0 1/0 1/0 1", "given once"),
        ("snakeriddle", "plane 1 4/..../2/0 0 0 2/1/0 3", "unbroken"),
        ("snakeriddle", "plane 1 4/.#../2/0 0 0 1/1/0 3", "pose must not be on a wall"),
        ("snakeriddle", "plane 1 4/...#/1/0 0/1/0 3", "food must not be on a wall"),
        ("snakeriddle", "plane 1 4/..../1/0 0/2/0 3 0 3", "under the head"),
        ("snakeriddle", "plane 1 4/..../2/0 0 0 1/1/0 3", "must be a route"),
        ("snakeshift", "plane 2 2/../../3/0 0 0 1 0 0/0 0 0 1 1 1", "twice"),
        ("snakeshift", "plane 2 2/../../2/0 0 0 1/0 0 0 1", "must differ"),
        ("snakemarathon", "plane 1 4/1/1/0 3", "at least 2 by 2"),
        ("snakemarathon", "plane 2 2/2/3/1 1 1 0 0 0", "foods must be from 1 to 2"),
        ("crossword", "cylinder 1 3/. . ./1/C A T", "close on itself"),
        ("crossword", "plane 1 4/. . # ./1/A T", "in a slot"),
        ("crossword", "plane 1 3/. . ./1/A T", "suit the slots"),
        ("crossword", "plane 1 5/. . # . ./2/A T/A T", "all differ"),
        ("crossword", "plane 1 2/. ./1/A #", "only letters"),
        ("crossword", "plane 1 2/I ./1/A T", "must fit"),
        ("crossword", "plane 2 2/. ./. #/2/A T/I T", "must fit"),
    ],
)
def test_validator_names_the_promise_that_a_case_breaks(name, case, cause):
    with pytest.raises(InvalidInputError, match=cause):
        validate(name, lines(1, *case.split("/")))
