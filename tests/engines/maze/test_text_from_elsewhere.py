"""Text mazes as people and other programs write them."""

import numpy as np
import pytest

from puzzlemill.core.errors import InputError
from puzzlemill.core.warnings import collected_warnings
from tests.engines.maze.oracle import solve, typed

GRID = ["0*00", "0000", "**00"]
NUMBERS = [[int(symbol == "*") for symbol in row] for row in GRID]
PLAIN = "\n".join(GRID)


def route(text, **options):
    """The start, the moves and the goal, and all that is warned of."""
    with collected_warnings() as warnings:
        maze = typed(text, **options)
    return (maze["start"], solve(maze)["moves"], maze["goal"]), " ".join(warnings)


NOTATIONS = {
    "Python": str(NUMBERS),
    "Python, named": "maze = [\n" + "".join(f"  {row},  # it's [a] row\n" for row in NUMBERS) + "]",
    "tuples": str(tuple(map(tuple, NUMBERS))),
    "printed rows": "\n".join(map(str, NUMBERS)),
    "NumPy's str": str(np.array(NUMBERS)),
    "NumPy's repr": repr(np.array(NUMBERS, np.int8)),
    "NumPy's floats": str(np.array(NUMBERS, float)),
    "NumPy's booleans": "import numpy as np\nm = np." + repr(np.array(NUMBERS, bool)),
    "NumPy's wrapped rows": np.array2string(np.array(NUMBERS), max_line_width=8),
    "C": "int maze[3][4] = " + str(NUMBERS).replace("[", "{").replace("]", "}") + ";",
    "strings": str([row.replace("0", " ") for row in GRID]),
    "characters": str([list(row.replace("0", " ")) for row in GRID]),
    "MovingAI": "type octile\nheight 3\nwidth 4\nmap\n.T.G\nS...\n@W..\n",
    **{size: f"{size}\n{PLAIN}" for size in ("3 4", "4 3", "3x4", "3,4", "Maze one\n3 4")},
}


@pytest.mark.parametrize("notation", NOTATIONS)
def test_maze_is_the_same_in_every_notation(notation):
    assert typed(NOTATIONS[notation]) == typed(PLAIN)
    assert route(NOTATIONS[notation])[1] == ""


def test_size_line_of_ones_and_zeros_is_told_from_a_row():
    assert typed("10 11\n" + "00000000000\n" * 10)["rows"] == 10
    assert typed("0 1\n0 0")["rows"] == typed("01\n00")["rows"] == 2
    assert "size as 5×4, but its grid is 3×4" in route("5 4\n" + PLAIN)[1]


def test_array_that_numpy_cut_short_is_refused():
    with pytest.raises(InputError, match="cut this array short"):
        typed(str(np.zeros((40, 40), int)))


@pytest.mark.parametrize("symbols", ["WP", "%-", "⬛⬜", "@."])
def test_any_two_symbols_make_a_maze_and_the_guess_is_told(symbols):
    text = "#####\n#S#E#\n#...#\n#####".translate(str.maketrans("#.", symbols))
    found, told = route(text)
    assert found == ((0, 0), "DRRU", (0, 2))
    assert f"{symbols[1]!r} is read as a cell" in told


TILES = "#####\n#{1}# #\n#  {0}#\n#####"
WALLS = "+---+---+---+\n| {1} |       |\n+   +---+   +\n|         {0} |\n+---+---+---+"


@pytest.mark.parametrize("drawing", [TILES, WALLS], ids=["tiles", "walls"])
@pytest.mark.parametrize("marks", ["SE", "SG", "sg", "SF", "AB", "@$", "SX", "23", "PQ"])
def test_marks_set_the_ends_and_unusual_ones_are_told(drawing, marks):
    found, told = route(drawing.format(*marks))
    assert found == ((1, 2), "LLU", (0, 0))
    assert (f"{marks[1]} at [0, 0] for the goal" in told) == (marks in ("SX", "23", "PQ"))


@pytest.mark.parametrize("drawing", [TILES, WALLS], ids=["tiles", "walls"])
def test_mark_that_is_not_used_is_told(drawing):
    found, told = route(drawing.format("K", "E"), start="1,0")
    assert found == ((1, 0), "U", (0, 0))
    assert "read as open cells: K at [1, 2]" in told


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("#####\n#    \n# ###\n  # #\n#####", ((1, 4), "LLLDDL", (3, 0))),
        ("#####\n#...#\n..#..\n#...#\n#.#.#\n#####", ((2, 0), "RDRRUR", (2, 4))),
        ("#####\n#  S#\n  # #\n#####", ((1, 3), "LLDL", (2, 0))),
        ("#####\n    #\n### #\n### S\n#####", ((3, 4), "LUULLL", (1, 0))),
        ("#S###\n#+++#\n# #+#\n###E#", ((0, 1), "DRRDD", (3, 3))),
        ("o---o---o\n|   | S |\no   o   o\n| G     |\no---o---o", ((0, 1), "DL", (1, 0))),
        (".--.--.\n   |  |\n.  .  .\n|      \n.--.--.", ((0, 0), "DR", (1, 1))),
        ("+--+--+\n   |  |\n+  +  +\n|     |\n+--+S +", ((1, 1), "LU", (0, 0))),
        ("+--+--+\n   |  |\n+  +  +\n|       <- start\n+--+--+", ((1, 1), "LU", (0, 0))),
        ("Exit\n+  +--+\n|  |  |\n+  +  +\n|     |\n+--+  +", ((1, 1), "LU", (0, 0))),
    ],
)
def test_doors_in_the_outer_wall_are_the_ends_that_no_mark_gives(text, found):
    assert route(text) == (found, "")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("# ###\n#    \n#   #\n### #", "has 3 doors, so the route runs from [0, 1] to [3, 3]"),
        ("#####\n#   #\n#    \n#   #\n#####", "No mark or door shows the start and goal"),
        ("1001\n1000", "so the route runs from [0, 1] to [1, 3]. For others, give start and goal"),
        ("S00\n000", "No mark or door shows the goal"),
        ("m = [[0, 0], [0, 0]]\nstart = (1, 0)", "What follows the array is passed over"),
    ],
)
def test_ends_that_are_a_guess_are_told(text, told):
    assert told in route(text)[1]
