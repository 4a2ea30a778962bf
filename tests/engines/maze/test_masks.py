import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from puzzlemill.core.errors import InputError
from puzzlemill.core.sources import Sources
from puzzlemill.core.warnings import collected_warnings
from puzzlemill.engines.maze import mask as masks
from tests.engines.maze.oracle import design

ARCH = ["#...#", "..#..", "#.#.#"]
TEXT = "\n".join(ARCH) + "\n"


def picture(shape, ground, mode="RGB", form="PNG", scale=1, **saving):
    image = Image.new(mode, (5, 3))
    image.putdata([shape if symbol == "." else ground for row in ARCH for symbol in row])
    data = io.BytesIO()
    image.resize((5 * scale, 3 * scale), Image.Resampling.NEAREST).save(data, form, **saving)
    return data.getvalue()


@pytest.fixture
def masked(tmp_path):
    def written_params(data, **params):
        (tmp_path / "shape").write_bytes(data)
        return design(tmp_path, mask="shape", **params).written_params

    return written_params


SAVED = {
    "plain": TEXT.encode(),
    "windows": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "stars": TEXT.replace("#", "*").replace(".", "0").encode(),
    "crosses": TEXT.replace("#", "X").encode(),
    "spreadsheet": b"Arch,,,,\n1,0,0,0,1\n0,0,1,0,0\n1,0,1,0,1\n,,,,\n",
    "spreadsheet with empty cells": b"sep=;\n;x;x;x;\nx;x;;x;x\n;x;;x;\n",
    "drawn in hashes": b"   ###\n  ## ##\n   # #\n",
    "dashes": TEXT.replace("#", "X").replace(".", "-").encode(),
    "letters": TEXT.replace("#", "W").replace(".", "b").encode(),
    "emoji": TEXT.replace("#", "⬜\ufe0f").replace(".", "🟥").encode(),
    "drawn on dots": TEXT.replace(".", "o").replace("#", ".").encode(),
    "size line": ("5 3\n" + TEXT).encode(),
    "size line, other symbols": ("3x5\n" + TEXT.replace("#", "~").replace(".", "@")).encode(),
    "array": str([[255 * (symbol == "#") for symbol in row] for row in ARCH]).encode(),
    "black on white": picture((0, 0, 0), (255, 255, 255)),
    "white on black": picture(1, 0, "1", "BMP"),
    "pale on white": picture((255, 220, 0), (255, 255, 255), form="GIF"),
    "white on clear": picture((255, 255, 255, 255), (255, 255, 255, 0), "RGBA"),
    "sixteen bits": picture(900, 60000, "I;16"),
    "sixteen bits, with a clear shade": picture(900, 60000, "I;16", transparency=7),
    "Lab": picture((20, 128, 128), (240, 128, 128), "LAB", "TIFF"),
    "CMYK": picture((0, 0, 0, 255), (0, 0, 0, 0), "CMYK", "TIFF"),
    "fractions": picture(0.1, 0.9, "F", "TIFF"),
    "broken camera notes": picture(0, 255, "L", exif=b"Exif\0\0nonsense"),
    "XBM": picture(0, 1, "1", "XBM"),
    "icon": picture((0, 0, 0, 255), (0, 0, 0, 0), "RGBA", "ICO", sizes=[(5, 3)]),
    **{
        form: picture((0, 0, 0), (255, 255, 255), form=form)
        for form in ("TGA", "PCX", "SGI", "QOI", "DDS", "JPEG2000")
    },
}


@pytest.mark.parametrize("form", SAVED)
def test_mask_is_the_same_however_it_was_saved(masked, form):
    params = masked(SAVED[form])
    assert (params["mask"], params["rows"], params["cols"]) == (ARCH, 3, 5)


def test_recipe_holds_the_rows_and_parses_back_without_the_file(masked):
    params = masked(TEXT.encode(), cols="10", start="0,2")
    assert params["mask"][1:3] == ["##......##", "....##...."]
    assert design(**params).written_params == params


def test_mask_may_be_given_inline_but_a_file_only_where_files_are_allowed():
    assert design(mask=ARCH).params == design(mask=TEXT).params
    with pytest.raises(InputError, match="cannot be named here"):
        design(mask="shape.txt")


def test_large_photograph_is_scaled_down_to_the_size_asked_for(masked):
    photograph = picture((20, 20, 20), (240, 240, 240), form="JPEG", scale=500)
    assert masked(photograph, rows=3)["mask"] == ARCH
    with pytest.raises(InputError, match=r"1500×2500.*Scale it with rows"):
        masked(photograph)


SIDES = st.integers(1, 9)


@given(data=st.data(), height=SIDES, width=SIDES, rows=SIDES, cols=SIDES)
def test_scaled_cell_is_inside_just_when_half_of_its_area_is(data, height, width, rows, cols):
    line = st.text("#.", min_size=width, max_size=width)
    shape = data.draw(st.lists(line, min_size=height, max_size=height))
    fine = np.kron([[cell == "." for cell in row] for row in shape], np.ones((rows, cols)))
    shares = fine.reshape(rows, height, cols, width).mean(axis=(1, 3))
    expected = ["".join("." if share >= 0.5 else "#" for share in row) for row in shares]
    assert masks.read_mask(shape, Sources(), rows, cols) == expected


def test_recipes_rows_are_read_back_without_the_guesses_made_about_typed_text(monkeypatch):
    monkeypatch.delattr(masks, "read_symbols")
    assert design(mask=ARCH, rows=3, cols=5).written_params["mask"] == ARCH


def test_photograph_is_turned_as_its_camera_recorded(masked):
    upside_down = Image.Exif()
    upside_down[0x0112] = 3
    assert masked(picture(0, 255, "L", exif=upside_down))["mask"] == ARCH[::-1]


def test_inverted_mask_puts_the_maze_in_the_other_part():
    grid = design(mask=["110", "010"], invert_mask=True).make(1)["puzzle"]["grid"]
    assert grid == ["16*", "*8*"]


def test_pieces_that_meet_across_a_seam_are_one():
    mask = [".#.", ".#."]
    assert design(mask=mask, surface="cylinder").make(1)["solution"]["length"] == 3
    with pytest.raises(InputError, match=r"several pieces: \[0, 2\] is not connected to \[0, 0\]"):
        design(mask=mask)


def test_guess_about_unknown_symbols_is_told_with_the_way_to_reverse_it():
    with collected_warnings() as warnings:
        design(mask=["~@@~", "~@@~"])
    assert warnings == ["'@' is read as a cell, and '~' as none. For the reverse, use invert_mask."]


@pytest.mark.parametrize("invert", [False, True])
def test_mask_that_scaling_cuts_is_told_from_one_in_pieces(invert):
    swap = str.maketrans("#.", ".#" if invert else "#.")
    whole, broken = (
        [row.translate(swap) for row in ["...###..."] * 4 + [middle] + ["...###..."] * 4]
        for middle in (".........", "....#....")
    )
    with pytest.raises(InputError, match="scaling it from 9×9 to 3×3 cuts it in pieces"):
        design(mask=whole, cols=3, invert_mask=invert)
    with pytest.raises(InputError, match="is in several pieces"):
        design(mask=broken, cols=3, invert_mask=invert)
    assert design(mask=whole, cols=3, invert_mask=invert, surface="cylinder").params.rows == 3


def blank_picture(side):
    data = io.BytesIO()
    Image.new("1", (side, side)).save(data, "PNG")
    return data.getvalue()


BAD = {
    "no grid": b"",
    "fewer than two cells": b"###\n#.#\n",
    "several pieces": b".#\n#.\n",
    "Line 2 has 2 cells, but line 1 has 3": b".#.\n..\n",
    r"Line 1 has '\?' in column 2": b".?#\n",
    r"several pieces: \[2, 0\]": b"###\n\n###\n###\n",
    "neither text nor a picture": b"\xff\x81\xfd",
    "SVG, PDF, EPS or HEIC cannot be read": b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 5 3\n",
    "damaged": picture(0, 255, "L", scale=50)[:-90],
    "one colour": blank_picture(4),
    "limit of 25,000,000 pixels": blank_picture(5001),
    "limit is 2000 a side": b"." * 2003,
}


@pytest.mark.parametrize("message", BAD)
def test_bad_mask_is_explained(masked, message):
    with pytest.raises(InputError, match=message):
        masked(BAD[message])


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"mask": ARCH, "start": "0,0"}, "outside the mask"),
        ({"mask": [[0, 1]]}, "a list of rows"),
        ({"mask": ARCH, "rows": "0"}, "rows"),
        ({"invert_mask": True}, "needs mask"),
    ],
)
def test_bad_use_of_a_mask_is_explained(params, message):
    with pytest.raises(InputError, match=message):
        design(**params)
