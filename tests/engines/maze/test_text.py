import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError
from puzzlemill.core.language import Language
from puzzlemill.core.surface import SURFACES
from puzzlemill.core.warnings import collected_warnings
from puzzlemill.engines.maze import ENGINE
from puzzlemill.render.text import as_text
from tests.engines.maze.oracle import MAZES, make, solve, typed

GRID = ["0*00", "0000", "**00"]
PLAIN = "\n".join(GRID)
BORDERED = "\n".join(["******", *(f"*{row}*" for row in GRID), "******"])


def printed(maze):
    return as_text(ENGINE.draw(maze))


def test_obstacles_print_exactly_as_the_exercise_does():
    assert printed(typed(PLAIN)) == BORDERED + "\n"


@pytest.mark.parametrize(
    ("surface", "lines"), [("cylinder", ["****", *GRID, "****"]), ("torus", GRID)]
)
def test_glued_edges_have_no_border_and_a_note_gives_the_ends(surface, lines):
    note = f"Go from [0, 0] to [2, 3] on a {surface}."
    assert printed(typed(PLAIN, surface=surface)).splitlines() == [*lines, "", note]


@given(MAZES)
@settings(max_examples=300)
def test_printed_maze_reads_back_as_itself(maze):
    if set("".join(maze["grid"])) != {"*"}:
        assert typed(printed(maze)) == maze


@pytest.mark.parametrize("surface", ["plane", "klein"])
def test_masked_and_solved_maze_reads_back_too(surface):
    record = make(mask=["#...", "..#.", "...."], rows=30, surface=surface)
    text = as_text(ENGINE.draw_solved(record["puzzle"], record["solution"]))
    assert typed(text) == record["puzzle"]


WRITINGS = {
    "spaced": lambda text: "\n".join(map(" ".join, text.split())),
    "commas": lambda text: "\n".join(map(",".join, text.split())),
    "tabs": lambda text: "\n".join(map("\t".join, text.split())),
    "indented": lambda text: "\n\n  " + text.replace("\n", "  \n  ") + "\n\n",
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "titled": lambda text: f"Maze 1\n\n{text}\nGood luck!",
    "full-width": lambda text: "".join(chr(ord(c) + 0xFEE0) if c > " " else c for c in text),
    "fenced": lambda text: f"```\n{text}\n```",
    "packed": lambda text: text,
}


@pytest.mark.parametrize("writing", WRITINGS)
@pytest.mark.parametrize("symbols", ["*0", "#.", "10"])
@pytest.mark.parametrize("text", [PLAIN, BORDERED], ids=["bare", "bordered"])
def test_maze_is_the_same_however_it_is_typed(text, symbols, writing):
    maze = typed(WRITINGS[writing](text.translate(str.maketrans("*0", symbols))))
    assert (maze["grid"], maze["start"], maze["goal"]) == (GRID, (0, 0), (2, 3))


@pytest.mark.parametrize("number", ["{}.0", "{}.000000000000000000e+00"])
def test_numbers_may_be_saved_as_decimals(number):
    rows = (" ".join(number.format(int(symbol == "*")) for symbol in row) for row in GRID)
    assert typed("\n".join(rows))["grid"] == GRID


def test_note_is_understood_with_any_kind_of_space():
    maze = make(generator="obstacles", surface="klein")["puzzle"]
    assert typed(printed(maze).replace(" ", "\N{NO-BREAK SPACE}")) == maze


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("surface", SURFACES)
def test_printed_maze_keeps_its_surface_in_any_language_solved_or_not(surface, language):
    record = make(surface=surface, rows=5, cols=5)
    maze, solution = record["puzzle"], record["solution"]
    for scene in (ENGINE.draw(maze, language), ENGINE.draw_solved(maze, solution, language)):
        with collected_warnings() as warnings:
            assert typed(as_text(scene)) == maze
        assert warnings == []


@pytest.mark.parametrize(
    ("title", "note", "surface", "is_a_guess"),
    [
        ("Escape from the cylinder factory", "", "cylinder", True),
        ("Three cylinders", "", "plane", False),
        ("The red planet", "Go from [0, 0] to [2, 3] on a torus.", "torus", False),
        ("Trouble on a plane", "Go from [0, 0] to [2, 3] on a torus.", "torus", False),
    ],
)
def test_note_outranks_the_title_and_a_surface_that_is_only_mentioned_is_warned_of(
    title, note, surface, is_a_guess
):
    with collected_warnings() as warnings:
        assert typed(f"{title}\n{PLAIN}\n{note}")["surface"] == surface
    assert any("surface='plane'" in warning for warning in warnings) == is_a_guess


def test_marks_set_the_ends_and_options_override_them():
    text = "#####\n#E.s#\n#####"
    assert solve(typed(text))["moves"] == "LL"
    assert solve(typed(text, start="0,1"))["moves"] == "L"
    assert solve(typed("S E"))["moves"] == "R"


def test_spaces_may_be_the_open_cells_and_the_ends_may_be_in_the_border():
    assert solve(typed("#S###\n#   #\n###E#"))["moves"] == "DRRD"


def test_gaps_in_the_outer_wall_of_a_drawn_maze_are_its_ends():
    drawing = "+---+   +\n|       |\n+   +---+\n|        \n+---+---+"
    assert solve(typed(drawing))["moves"] == "LDR"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("00*\n0?0", r"Line 2 has '\?' in column 2"),
        ("00*\n\n00\n000", "Line 3 has 2 cells, but line 1 has 3"),
        ("NaN,1,0\n0,0,0\n1,0,0", "Line 1 has 'N' in column 1"),
        ("000\n00", "Line 2 has 2 cells"),
        ("+--+-x+\n|     |\n+--+  +\n|     |\n+--+--+", "Line 1 should be the top or bottom"),
        ("S0S\n00E", r"S is at both \[0, 0\] and \[0, 2\]"),
        ("***\n***", "Every cell is a wall"),
        ("0**", r"both \[0, 0\]"),
        ("hello there", "no grid"),
        (f"{BORDERED}\n\n{BORDERED}", "second maze begins on line 7"),
        ("+--+--+\n|   | |\n+--+--+", "Line 2 does not line up"),
        ("0" * 2003, "limit is 2000"),
        ("0\n" * 20_000, "limit is 2000"),
    ],
    ids=lambda part: part[:20],
)
def test_bad_text_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        typed(text)


@given(MAZES, st.integers(0, 999), st.text("+-| \n*0#.SEa", max_size=3), st.integers(0, 3))
@settings(max_examples=300)
def test_damaged_text_is_refused_or_read_as_a_sound_maze(maze, place, added, removed):
    text = printed(maze)
    place %= len(text)
    try:
        damaged = typed(text[:place] + added + text[place + removed :])
    except InputError:
        return
    assert ENGINE.read(damaged) == damaged


def test_command_line_solves_what_it_prints_and_says_when_it_cannot(cli):
    asked = ("make", "maze", "--seed", 5, "--surface", "mobius", "--rows", 6, "--cols", 8)
    text = cli(*asked, "--format", "text").stdout
    (cli.folder / "maze.txt").write_text(text, "utf-16", newline="\r\n")
    record = make(5, surface="mobius", rows=6, cols=8)
    ends = {end: list(record["puzzle"][end]) for end in ("start", "goal")}
    assert cli.json("solve", "maze", "maze.txt") == record["solution"] | ends
    assert cli.json("solve", "maze", "-", stdin="[\n[0, 1],\n[0, 0]\n]")["goal"] == [1, 1]
    assert (
        cli.json("solve", "maze", "-", stdin=json.dumps([record], indent=1)) == record["solution"]
    )
    assert "no route" in cli("solve", "maze", "-", stdin="S * E", status=1).stderr
