import io
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
import typst
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageFilter

from puzzlemill.core.scene import (
    INK,
    KEY,
    PAPER,
    SEAM,
    START,
    Arc,
    Disc,
    During,
    Label,
    Lines,
    Listing,
    Polygons,
    Scene,
)
from puzzlemill.render import painter as painting
from puzzlemill.render.painter import Painter
from puzzlemill.render.png import encoded
from puzzlemill.render.svg import as_svg
from puzzlemill.render.typeset import Typesetter

SHAPES = {
    "walls": Lines([[(0, 0), (4, 0), (4, 4)], [(1, 0), (1, 3)]], 0.13),
    "slants": Lines([[(0, 0), (3, 1), (1, 4)]], 0.3, KEY),
    "dashes": Lines([[(0, 1), (4, 1), (4, 3)]], 0.2, SEAM, dash=0.5),
    "dot": Lines([[(2, 2), (2, 2)]], 0.8),
    "arcs": Lines([], 0.1, arcs=[Arc((0, 2), (3.9, 2), 2, True), Arc((1, 3), (3, 3), 1.5, False)]),
    "polygons": Polygons([[(0, 0), (2, 0), (1, 3)], [(2, 2), (4, 2), (4, 4), (2, 4)]], START),
    "disc": Disc((2, 2), 1.7, KEY),
    "first frame": During(0, 1, [Disc((1, 1), 1)]),
    "later frame": During(1, 2, [Disc((1, 1), 1)]),
    "label": Label((2, 2), "Q7", 2, SEAM, bold=True),
    "label that starts": Label((1, 2), "éy", 2, anchor="start"),
    "label that ends": Label((3, 2), "éy", 2, anchor="end"),
    "Hebrew": Label((2, 2), "שלום", 1.5),
    "Arabic": Label((2, 2), "سلام", 1.5),
    "blank label": Label((2, 2), " ", 2),
}


@pytest.fixture(scope="module")
def painter():
    return Painter(Typesetter())


def scene_of(*shapes, side=4):
    return Scene(side, side, shapes, [], "", frames=2)


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


@pytest.mark.parametrize("name", SHAPES)
def test_png_shows_what_another_renderer_makes_of_the_svg(painter, name):
    scene = scene_of(SHAPES[name])
    page = b"#set page(width: auto, height: auto, margin: 0pt)\n"
    page += b"#image(bytes(sys.inputs.svg), width: 272pt)"
    expected = typst.compile(page, format="png", ppi=108, sys_inputs={"svg": as_svg(scene)})
    # Blurred, so that an edge may be a pixel away.
    ours, theirs = (
        np.asarray(opened(png).filter(ImageFilter.BoxBlur(3)), int)
        for png in (painter.png(scene), expected)
    )
    assert np.abs(ours - theirs).max() < 64


def test_slanted_edges_are_smooth_and_upright_ones_are_sharp(painter):
    def shades(*strokes):
        picture = opened(painter.png(scene_of(Lines(strokes, 0.13))))
        return len(picture.crop((120, 0, 300, 408)).getcolors())

    assert shades([(0, 0), (4, 1.3)]) >= 7
    assert shades([(0, 1), (2, 1)], [(2, 1), (4, 1)]) == 2


def test_line_finer_than_a_pixel_is_as_faint_as_it_is_fine(painter):
    picture = opened(painter.png(scene_of(Lines([[(0, 2), (4, 2)]], 0.5 / 72, "#000000"))))
    darkness = 1 - np.asarray(picture)[:, 200, 0] / 255
    assert darkness.sum() == pytest.approx(0.5, abs=0.2)


def test_no_line_of_a_vast_picture_is_lost(painter):
    side = 600
    uprights = Lines([[(x, 0), (x, side)] for x in range(side)], 0.4)
    picture = Image.open(io.BytesIO(painter.png(scene_of(uprights, side=side))))
    rows = np.asarray(picture.convert("L"))[100:-100:50] < 128
    assert set((rows[:, 1:] > rows[:, :-1]).sum(axis=1)) == {side}


def test_picture_does_not_depend_on_those_drawn_before_it(painter, monkeypatch):
    def scene_saying(*clues):
        listing = Listing("Across", [(str(number), clue) for number, clue in enumerate(clues)])
        return replace(scene_of(Label((1, 1), clues[0], 0.5)), listings=[listing])

    scene = scene_saying("A", "Fine “office” façade", "12")
    alone = Painter(Typesetter()).png(scene)
    painter.png(scene_saying("12", "Other words", "Fine “office” façade"))
    assert painter.png(scene) == alone
    monkeypatch.setattr(painting, "_KEPT_PIXELS", 0)
    assert painter.png(scene) == alone


@given(
    st.lists(st.binary(min_size=3, max_size=3), min_size=1, max_size=40),
    arrays(np.uint8, st.tuples(st.integers(1, 9), st.integers(1, 9))),
)
@settings(max_examples=25)
def test_paper_and_inks_keep_their_exact_colours(colours, choices):
    # Inks too close for anyone to tell apart may share an entry.
    distinct = {bytes(level // 4 for level in rgb): rgb for rgb in [*colours, b"\xff\xff\xff"]}
    levels = np.array([[*rgb, 255] for rgb in distinct.values()], np.uint8)[choices % len(distinct)]
    png = encoded(levels.view(np.uint32)[..., 0], [f"#{rgb.hex()}" for rgb in distinct.values()])
    Image.open(io.BytesIO(png)).verify()
    assert np.array_equal(opened(png), levels[..., :3])


def test_picture_among_the_inks_keeps_colours_of_its_own():
    levels = np.random.default_rng(1).choice([20, 120, 220], (30, 30, 4)).astype(np.uint8)
    png = encoded(levels.view(np.uint32)[..., 0], [INK], has_pictures=True)
    assert np.abs(np.asarray(opened(png), int) - levels[..., :3]).max() < 8


def test_white_letter_shows_on_its_disc(painter):
    picture = opened(painter.png(scene_of(Disc((2, 2), 2, INK), Label((2, 2), "I", 3, PAPER))))
    assert picture.getpixel((204, 204)) == (255, 255, 255)
    assert picture.getpixel((150, 204)) == tuple(bytes.fromhex(INK[1:]))


def test_png_has_its_letters_on_a_machine_with_no_fonts(monkeypatch):
    monkeypatch.setattr(typst, "Fonts", partial(typst.Fonts, False))
    painter = Painter(Typesetter())
    assert len({painter.png(scene_of(Label((2, 2), text, 1))) for text in "SE"}) == 2


def test_png_treats_typst_markup_as_text(painter):
    marked_up = painter.png(scene_of(Label((2, 2), '#import "missing.typ"', 0.3)))
    assert marked_up != painter.png(scene_of())
