"""Random choices among Python objects, drawn from the stream."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from puzzlemill.core.stream import Stream, shuffle

_Item = TypeVar("_Item")


def shuffled(items: Sequence[_Item], stream: Stream) -> list[_Item]:
    """A copy in random order. Fewer than two items draw nothing from the stream."""
    order = np.arange(len(items))
    shuffle(stream, order)
    return [items[index] for index in map(int, order)]
