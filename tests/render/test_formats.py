from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.core.scene import Label, Listing, Scene
from puzzlemill.render.svg import as_svg
from puzzlemill.render.text import as_text

SVG = "{http://www.w3.org/2000/svg}"


def scene_saying(text):
    listings = [Listing(text, [("1", text)])]
    return Scene(2, 2, [Label((1, 1), text, 1)], [text], text, caption=text, listings=listings)


def texts(scene):
    return [element.text for element in ElementTree.fromstring(as_svg(scene)).iter(f"{SVG}text")]


def test_markup_stays_text():
    assert texts(scene_saying('<b a="1">&]]>')).count('<b a="1">&]]>') == 4


@given(st.text())
def test_any_text_gives_well_formed_svg_and_cannot_steer_a_terminal(text):
    scene = scene_saying(text + "\x1b[2J\x00\ud800")
    assert "1" in texts(scene)
    assert not set(as_text(scene)) & {"\x1b", "\x00", "\r", "\ud800"}


def test_long_clue_wraps_and_loses_nothing():
    clue = "一二三四五，" * 30 + " and then some words" * 12
    lines = texts(Scene(2, 2, [], [], "", listings=[Listing("Across", [("1", clue)])]))[2:]
    assert len(lines) > 5
    assert "".join(lines).replace(" ", "") == clue.replace(" ", "")
