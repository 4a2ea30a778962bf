"""Any set of parameters is accepted, or refused with an error that names one of them."""

from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError
from puzzlemill.core.record import DIFFICULTIES, canonical
from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import SURFACES
from puzzlemill.engines import engine_for, kinds
from puzzlemill.generation.design import Design
from puzzlemill.words.options import ReadingOptions

GENERATORS = {
    f"{kind}-{generator.name}": (kind, generator)
    for kind in kinds()
    for generator in engine_for(kind).generators
}

TEXT = st.text('#.. \n,;AbÉß01*"\0\ud800\u0301\u0d4eक्中ﷺ', max_size=8) | st.text(max_size=4)
KEYS = st.sampled_from(["word", "clue", "score", "words"]) | TEXT
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda parts: st.lists(parts, max_size=4) | st.dictionaries(KEYS, parts, max_size=3),
    max_leaves=8,
)
NUMBERS = st.integers(-1, 9) | st.sampled_from([26, 101, 2001])
CELLS = st.lists(st.integers(-1, 7), min_size=2, max_size=2)


def grids(symbols):
    rows = st.integers(1, 5).map(lambda cols: st.text(symbols, min_size=cols, max_size=cols))
    return rows.flatmap(lambda row: st.lists(row, min_size=1, max_size=5))


# Values that pass each field's own check, and so reach the checks of the whole set.
PLAUSIBLE = {
    "surface": st.sampled_from(SURFACES),
    "start": CELLS,
    "goal": CELLS,
    "endpoints": st.sampled_from(["corners", "farthest", "random", "given"]),
    "tiling": st.sampled_from(["square", "hex", "triangle", "circle", "weave"]),
    "shape": st.sampled_from([None, None, "heart", "moon"]),
    "mask": grids("..#"),
    "pattern": grids("...#AB"),
    "words": st.lists(st.text("ABC", min_size=1, max_size=6), min_size=1, max_size=8),
    "word_count": NUMBERS | st.sampled_from(DIFFICULTIES),
    "language": st.sampled_from(["tr", "de"]),
    "style": st.sampled_from(["american", "british", "mini"]),
}


def plausible(name, field):
    is_switch = field.annotation in (bool, bool | None)
    return PLAUSIBLE.get(name, st.booleans() if is_switch else NUMBERS)


def with_recipe(kind, generator, params, band=None):
    """The field that is blamed, or None if the parameters are good, and so read back the same."""
    try:
        design = Design.ask(kind, {**params, "generator": generator.name}, Sources(), band)
    except InputError as error:
        return error.field or f"nothing, for: {error}"
    lists = {each.digest: each.content for each in design.params.attachments()}
    again = generator.params.parse(design.written_params, Sources(stored=lists.get))
    assert canonical(again.model_dump(mode="json")) == canonical(design.written_params)
    return None


@pytest.mark.parametrize("name", GENERATORS)
@given(data=st.data(), band=st.sampled_from([None, None, "easy"]))
@settings(max_examples=80)
def test_every_refusal_names_a_parameter(name, data, band):
    kind, generator = GENERATORS[name]
    fields = generator.params.model_fields
    values = {name: plausible(name, field) for name, field in fields.items()}
    # The default list is slow to size a grid for.
    needed = {"words": values.pop("words")} if "words" in values else {}
    # They say how a file is read, and would refuse nearly every one of these inline lists.
    values = {name: each for name, each in values.items() if name not in ReadingOptions.names()}
    params = data.draw(st.fixed_dictionaries(needed, optional=values))
    if data.draw(st.integers(0, 3)) == 3:
        params[data.draw(st.sampled_from(list(fields)))] = data.draw(JSON)
    assert with_recipe(kind, generator, params, band) in (None, *fields)


INLINE = [
    ("maze-backtracker", "mask", {}),
    ("crossword-freeform", "words", {"rows": 5, "cols": 5}),
    ("crossword-dense", "pattern", {"words": ["ab", "ba", "aa"]}),
]


@pytest.mark.parametrize(("name", "field", "others"), INLINE)
@given(value=JSON | st.lists(TEXT, max_size=4))
@settings(max_examples=200)
def test_inline_value_of_any_shape_is_read_or_refused(name, field, others, value):
    kind, generator = GENERATORS[name]
    assert with_recipe(kind, generator, {**others, field: value}) in (None, field, "words")


@pytest.mark.parametrize(("name", "field", "others"), INLINE)
def test_deep_nesting_and_broken_unicode_are_refused(name, field, others):
    nest = reduce(lambda inner, _: [inner], range(5000), "cat")
    for value in (nest, [["cat", "clue", nest]], {"cat": {"score": nest}}, "\ud800"):
        assert with_recipe(*GENERATORS[name], {**others, field: value}) == field


@pytest.mark.parametrize(
    ("name", "params", "field"),
    [
        ("maze-prim", {"surface": "torus", "rows": 2}, "rows"),
        ("maze-prim", {"surface": "mobius", "cols": 2}, "cols"),
        ("maze-prim", {"mask": [".#."]}, "mask"),
        ("maze-prim", {"mask": ["..#"], "goal": "0,2"}, "goal"),
        ("maze-prim", {"mask": ["..#"], "rows": 0}, "rows"),
        ("maze-obstacles", {"start": "20,0"}, "start"),
        ("crossword-freeform", {"words": ["cat", "cow"], "word_count": 3}, "word_count"),
        ("crossword-dense", {"style": "british", "rows": 7, "cols": 8}, "cols"),
        ("crossword-dense", {"pattern": ["...", "###", "..."]}, "pattern"),
        ("crossword-dense", {"min_score": 99}, "min_score"),
        ("snake-riddle", {"walls": 35}, "walls"),
        ("snake-marathon", {"rows": 1000}, "rows"),
    ],
)
def test_refusal_blames_the_parameter_to_change(name, params, field):
    assert with_recipe(*GENERATORS[name], params) == field
