"""A server's process gives players the same answers before and after it compiles."""

from collections import Counter

import pytest

import puzzlemill
from puzzlemill.core.errors import DamagedRecordError
from puzzlemill.core.language import ENGLISH
from puzzlemill.services import playing
from tests.support.commands import wait_until


@pytest.mark.parametrize("kind", ["maze", "snake"])
def test_process_that_is_kept_busy_compiles_and_answers_as_before(kind, monkeypatch):
    monkeypatch.setattr(playing, "_asked", Counter())
    monkeypatch.setattr(playing, "_compiled", set())
    monkeypatch.setattr(playing, "_COMPILE_AFTER", 5)
    record = puzzlemill.make(kind, seed=1)
    route = record["solution"]["moves"]
    damaged = record | {"solution": record["solution"] | {"moves": route[:-1]}}

    def answers():
        with pytest.raises(DamagedRecordError):
            playing.question(damaged, ENGLISH)
        marks = [playing.mark(record, given, None, ENGLISH) for given in (route, route[:-1])]
        return playing.question(record, ENGLISH), marks

    interpreted = answers()
    assert [verdict.correct for verdict in interpreted[1]] == [True, False]
    assert not playing._compiled
    assert answers() == interpreted
    wait_until(lambda: kind in playing._compiled)
    assert answers() == interpreted
