import json

import puz
import pytest

from puzzlemill.core.errors import InputError
from puzzlemill.core.sources import Sources
from puzzlemill.core.warnings import collected_warnings
from puzzlemill.engines.crossword.model import view
from puzzlemill.engines.crossword.pattern import read_pattern
from puzzlemill.words.finding import ListOptions, find_list

PATTERN = ("#...", "....", "...#")
FILLED = ("#ORB", "AWAY", "ELM#")


@pytest.fixture
def pattern_of(tmp_path):
    def read(data):
        (tmp_path / "file").write_bytes(data.encode() if isinstance(data, str) else data)
        return read_pattern("file", Sources(tmp_path), find_list(["a"], Sources(), ListOptions()))

    return read


def across_lite():
    puzzle = puz.Puzzle()
    puzzle.height, puzzle.width = 3, 4
    puzzle.solution = "".join(FILLED).replace("#", ".")
    puzzle.fill = "".join("." if letter == "." else "-" for letter in puzzle.solution)
    return puzzle.tobytes()


IPUZ = {"block": "X", "puzzle": [["X", 1, {"cell": 2}, "3"], [4, 0, "0", 0], [5, 0, 0, None]]}
FILES = {
    "puz": across_lite(),
    "puz after other bytes": b"\r\n" + across_lite(),
    "ipuz": json.dumps(IPUZ | {"solution": [list(row) for row in FILLED]}, indent=1),
    "ipuz as a call": f"ipuz({json.dumps(IPUZ)})",
    "xd": "Title: Small\r\nAuthor: A\r\n\r\n\r\n"
    + "\r\n".join(FILLED)
    + "\r\n\r\n\r\nA1. Ball ~ ORB",
    "xd with sections": "## Metadata\nRebus: 1=ONE\n## Grid\n  _oRB\n  AWA1\n  ELM#\n## Clues\n",
    "spaces": " ...\n....\n... \n",
    "spaces, trimmed by an editor": " ...\n....\n...\n",
    "spaces, indented": "   ...\n  ....\n  ...\n",
}


@pytest.mark.parametrize("form", FILES)
def test_blocks_are_taken_from_every_kind_of_file(pattern_of, form):
    assert pattern_of(FILES[form]) == PATTERN


def test_spaces_are_whichever_cell_has_no_symbol_and_that_is_told(pattern_of):
    with collected_warnings() as warnings:
        assert pattern_of("##  \n#  #\n  ##") == ("##..", "#..#", "..##")
        assert pattern_of(" ...\n. ..\n.. .") == ("#...", ".#..", "..#.")
    assert [warning.split()[-1] for warning in warnings] == ["blanks.", "blocks."]
    assert pattern_of("  .. ..\n  .. ..") == ("....", "....")


def test_given_letters_of_an_ipuz_file_are_kept(pattern_of):
    assert pattern_of(json.dumps({"puzzle": [[{"cell": 1, "value": "a"}, 0, "#"]]})) == ("A.#",)


def test_burmese_cell_keeps_its_signs_in_a_pattern(pattern_of):
    assert pattern_of("စာရေး.\n#.#") == ("စာ ရေး .", "# . #")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (across_lite()[:56], "damaged .puz file"),
        ('{"grid": []}', "JSON, but not ipuz"),
        ('{"puzzle": [[{"cell": 1, "style": {"barred": "T"}}, 0]]}', "has bars"),
        ("Title: Small\n\nA1. Ball ~ ORB", "an xd file, but has no grid"),
    ],
)
def test_bad_file_is_explained(pattern_of, data, cause):
    with pytest.raises(InputError, match=cause):
        pattern_of(data)


def test_clue_that_ends_with_its_length_shows_it_once(make):
    words = {"sea lion": "It barks (3, 4)", "otter": "It swims [5]", "stoat": "Hunter (1066)"}
    shown = view(make(words=words, require_all=True))["clues"]
    assert {(clue["clue"], clue["enumeration"]) for clue in shown} == {
        ("It barks", "3,4"),
        ("It swims", "5"),
        ("Hunter (1066)", "5"),
    }
