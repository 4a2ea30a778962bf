from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.core.direction import isolated
from puzzlemill.render.wrapping import wrapped


@given(st.text("ab 一二，（）.(3)"), st.integers(1, 12))
def test_lines_fit_and_lose_nothing_but_spaces(text, room):
    lines = wrapped(text, room, len)
    assert all(0 < len(line) <= room for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_punctuation_and_a_length_stay_with_the_word_before():
    assert wrapped("一二三，四", 3, len) == ["一二", "三，四"]
    assert wrapped("big red cat (3)", 12, len) == ["big red", "cat (3)"]


def test_line_that_starts_inside_an_isolate_opens_it_again():
    lines = wrapped(isolated("אחת שתים HB", False) + " end", 8, len)
    assert lines == ["\u2067אחת", "\u2067שתים HB\u2069", "end"]
