import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError
from puzzlemill.core.surface import DIRECTIONS, DOWN, EDGE, RIGHT, SURFACES, Surface

surfaces = st.builds(Surface, st.sampled_from(SURFACES), st.integers(3, 7), st.integers(3, 7))


@pytest.mark.parametrize(
    ("name", "right", "down"),
    [
        ("plane", None, None),
        ("cylinder", (1, 0), None),
        ("mobius", (3, 0), None),
        ("torus", (1, 0), (0, 2)),
        ("klein", (3, 0), (0, 2)),
    ],
)
def test_edges_are_glued_as_published(name, right, down):
    surface = Surface(name, 5, 7)
    assert surface.step((1, 6), RIGHT) == right
    assert surface.step((4, 2), DOWN) == down


@given(surfaces)
def test_table_agrees_with_step_and_every_move_can_be_undone(surface):
    for index in range(surface.size):
        cell = surface.cell(index)
        for direction in DIRECTIONS:
            beyond = surface.step(cell, direction)
            assert surface.neighbours[index, direction] == (
                surface.index(beyond) if beyond else EDGE
            )
            assert beyond is None or surface.step(beyond, direction ^ 2) == cell


@pytest.mark.parametrize(
    ("name", "rows", "cols", "cause"),
    [
        ("mobius", 5, 2, "cols must be at least 3 on a Möbius strip"),
        ("torus", 2, 5, "rows must be at least 3"),
        ("plane", 0, 5, "rows must be from 1"),
        ("moebius", 5, 5, "Did you mean 'mobius'"),
    ],
)
def test_impossible_surface_is_refused(name, rows, cols, cause):
    with pytest.raises(InputError, match=cause):
        Surface(name, rows, cols)
