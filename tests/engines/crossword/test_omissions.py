import pytest

from puzzlemill.core.errors import InputError, NoPuzzleError
from puzzlemill.core.messages import Mention

# Shared letters link them all, but no layout can use every link that it would need.
FARM = ["cow", "pig", "hen", "ox", "fox", "dog", "ram", "ewe", "cat", "yak", "kid", "cub"]


def omitted(design, seed=0):
    return design.generator.omissions(design.params, design.make(seed)["puzzle"])


def following(advice, params):
    """The parameters of a user who does as told: sets what has a value, and drops the rest."""
    changed = dict(params)
    for part in advice.parts:
        if isinstance(part, Mention):
            changed[part.option] = True if part.option == "islands" else part.value
    return {name: value for name, value in changed.items() if value is not None}


@pytest.mark.parametrize(
    ("params", "reason", "remedy"),
    [
        ({"words": "words/fables.csv"}, "shares no letter", "islands"),
        ({"words": FARM}, "no place was found", "islands"),
        ({"words": "words/animals.csv", "rows": 10, "cols": 10}, "no place was found", "Enlarge"),
        ({"words": ["hippopotamus", "cat"], "rows": 5, "cols": 5}, "has 12 letters", "Enlarge"),
        ({"words": "words/space.csv", "rows": 16, "cols": 16, "effort": 0}, "no place", "effort"),
        ({"words": "words/fables.csv", "islands": True, "rows": 8, "cols": 8}, "no room", "rows="),
        ({"words": "words/space.csv", "difficulty": "easy"}, "of the list's 20", "difficulty"),
        ({"words": "words/fables.csv", "word_count": 2}, "shares no letter", "word_count"),
    ],
)
def test_every_missing_word_has_a_reason_and_advice_that_works(ask, params, reason, remedy):
    design = ask(**params)
    puzzle, omissions = design.make(0)["puzzle"], omitted(design)
    accounted = [each["word"] for each in puzzle["placements"]] + [each.word for each in omissions]
    assert sorted(accounted) == [entry.word for entry in design.params.words.entries]
    advice = next(each.advice for each in omissions if reason in each.reason)
    assert remedy in advice
    assert not omitted(ask(**following(advice, params)))


def test_word_that_no_grid_can_hold_is_not_blamed_on_the_grid(ask):
    [omission] = omitted(ask(words=["a", "cat"], islands=True))
    assert omission.reason == "it has only one letter"
    assert "take it out of the list" in omission.advice


def test_drawing_from_a_bundled_list_omits_nothing(ask):
    assert not omitted(ask(words="animals", word_count=6))


@pytest.mark.parametrize("words", [FARM, "words/fables.csv"])
def test_advice_of_require_all_works(ask, words):
    params = {"words": words, "require_all": True}
    with pytest.raises((InputError, NoPuzzleError)) as refusal:
        ask(**params).make(0)
    assert not omitted(ask(**following(refusal.value.message, params)))
