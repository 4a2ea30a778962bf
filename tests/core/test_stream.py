from collections import Counter

import numpy as np
import pytest

from puzzlemill.core.kernel import interpreted
from puzzlemill.core.stream import below, new_stream, next_word, shuffle

SPLITMIX64_FROM_1234567 = [
    6457827717110365317,
    3203168211198807973,
    9817491932198370423,
    4593380528125082431,
    16408922859458223821,
]


@pytest.mark.parametrize("plain", [False, True])
def test_stream_gives_splitmix64s_known_answers(plain):
    stream = new_stream(1234567)
    with interpreted(plain):
        assert [int(next_word(stream)) for _ in range(5)] == SPLITMIX64_FROM_1234567


def test_below_scales_the_upper_half_of_each_word():
    stream = new_stream(1234567)
    assert [below(stream, 1000) for _ in range(5)] == [350, 173, 532, 249, 889]


def test_below_is_fair_where_plain_scaling_would_favour_every_third_result():
    stream = new_stream(1)
    thirds = Counter(below(stream, 3 * 2**30) % 3 for _ in range(9000))
    assert all(2800 < count < 3200 for count in thirds.values())


def test_shuffle_gives_every_order_equally_often():
    stream, orders = new_stream(2), Counter()
    for _ in range(6000):
        items = np.arange(3)
        shuffle(stream, items)
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(880 < count < 1120 for count in orders.values())
