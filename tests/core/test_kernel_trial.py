"""Kernels that a job runs as plain Python until they prove hot."""

import sys
import time
from typing import NamedTuple

import numpy as np
import pytest

from puzzlemill.core import kernel as kernels
from puzzlemill.core.kernel import compiled_when_hot, inner_kernel, kernel
from puzzlemill.core.kernel_trial import AbandonedError, Trial
from puzzlemill.core.warm_up import working_seconds


class Tally(NamedTuple):
    counts: np.ndarray


def count_up(tally, steps):
    for _ in range(steps):
        tally.counts[0] += 1
    return tally.counts[0]


@inner_kernel
def scaled(number, factor):
    return number * factor


@inner_kernel
def part(pair, place):
    return pair[place]


@pytest.fixture
def counter(tmp_path, monkeypatch):
    """A new kernel, with an empty cache."""
    monkeypatch.setenv("PUZZLEMILL_CACHE", str(tmp_path))
    monkeypatch.setattr(kernels, "_TRIAL_SECONDS", 0.02)
    return kernel(count_up)


def counted(counter, steps):
    tally = Tally(np.array([7]))
    with compiled_when_hot():
        assert counter(tally, steps) == tally.counts[0] == 7 + steps
    return bool(counter._compiled.signatures)


def test_kernel_is_compiled_only_by_a_call_that_takes_long_and_is_then_taken_from_the_cache(
    counter,
):
    debugger = sys.gettrace()
    assert not counted(counter, 3)
    assert counted(counter, 10**8)
    assert counted(kernel(count_up), 3)
    assert sys.gettrace() is debugger


def test_many_quick_calls_make_a_kernel_hot(counter):
    assert any(counted(counter, 100) for _ in range(10_000))


def test_kernel_stays_plain_while_another_process_compiles_it(counter, monkeypatch):
    monkeypatch.setattr(kernels, "_TRIAL_SECONDS", 0)
    with counter._folder.lock(timeout=0):
        assert not counted(counter, 5000)
    assert counted(counter, 1)


def test_plain_call_returns_the_types_that_a_compiled_one_would():
    plain = Trial(lambda seconds: True, ()).call(lambda: (np.uint8(1), Tally(np.True_)), ())
    assert repr(plain) == "(1, Tally(counts=True))"


def test_call_that_fails_as_plain_python_is_undone():
    def spoil(first, view):
        first[0], view[0] = 5, 6
        raise OverflowError

    numbers = np.arange(3)
    with pytest.raises(AbandonedError):
        Trial(lambda seconds: True, ()).call(spoil, (numbers, numbers[1:]))
    assert numbers.tolist() == [0, 1, 2]


@pytest.mark.parametrize("argument", [[1], np.zeros(2**22)], ids=["list", "vast array"])
def test_call_that_could_not_be_undone_cheaply_is_not_begun(argument):
    calls = []
    with pytest.raises(AbandonedError):
        Trial(lambda seconds: True, ()).call(calls.append, (argument,))
    assert not calls


def test_callee_is_compiled_once_for_all_constants_unless_it_needs_them():
    @kernel
    def caller(number):
        return scaled(number, 2) + scaled(number, 3) + scaled(4, 5) + part((1.5, 10), 1)

    assert caller(1) == 35
    assert len(scaled._compiled.signatures) <= 1


def test_clock_for_deadlines_leaves_out_the_trial_and_the_compiling(counter):
    began, worked = time.monotonic(), working_seconds()
    assert counted(counter, 10**6)
    assert working_seconds() - worked < (time.monotonic() - began) - kernels._TRIAL_SECONDS
