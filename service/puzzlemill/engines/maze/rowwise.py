"""The carvers that work by rows or straight walls.

Their textbook forms rely on the plane's edges to avoid loops and to leave nothing out. Here each
passage is only proposed: `join` declines one that would close a loop round a seam, and `join_all`
attaches whatever a seam or a mask left apart. On a whole plane, neither changes anything.
"""

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import kernel
from puzzlemill.core.stream import Stream, below, shuffle
from puzzlemill.core.surface import DOWN, EDGE, LEFT, RIGHT, UP, Neighbours
from puzzlemill.engines.maze.carving import Forest, find_root, join, join_all, new_forest
from puzzlemill.engines.maze.model import Passages


@kernel
def sidewinder(neighbours: Neighbours, passages: Passages, stream: Stream, cols: int) -> None:
    """Sidewinder: cut each row into runs, and give each run one way up."""
    forest = new_forest(len(passages))
    ways_up, count = np.empty(cols, np.int32), 0
    for cell in range(len(passages)):
        if neighbours[cell, UP] != EDGE:
            ways_up[count] = cell
            count += 1
        if (not count or below(stream, 2)) and join(neighbours, passages, forest, cell, RIGHT):
            if cell % cols == cols - 1:
                count = 0  # A run that crosses the seam shares the way up of the run beyond.
        elif count:
            join(neighbours, passages, forest, int(ways_up[below(stream, count)]), UP)
            count = 0
    join_all(neighbours, passages, forest, stream)


@kernel
def eller(neighbours: Neighbours, passages: Passages, stream: Stream, cols: int) -> None:
    """Eller's algorithm: in each row, join some neighbours, then lead every tree down."""
    forest = new_forest(len(passages))
    descends_from = np.full(len(passages), -1, np.int32)
    columns = np.arange(cols)
    for row in range(len(passages) // cols):
        for cell in range(row * cols, (row + 1) * cols):
            if neighbours[cell, DOWN] == EDGE or below(stream, 2):
                join(neighbours, passages, forest, cell, RIGHT)
        shuffle(stream, columns)
        for col in columns:
            cell = row * cols + int(col)
            tree = find_root(forest, cell)
            wanted = descends_from[tree] != row or below(stream, 3) == 0
            if wanted and join(neighbours, passages, forest, cell, DOWN):
                descends_from[tree] = row
    join_all(neighbours, passages, forest, stream)


@kernel
def division(
    neighbours: Neighbours, passages: Passages, stream: Stream, unmasked: Neighbours, cols: int
) -> None:
    """Recursive division: split a room by a straight wall with one door, then each half."""
    forest = new_forest(len(passages))
    sheet = _cut_open(unmasked, cols, stream)
    rooms = [(0, 0, len(sheet), cols)]
    while rooms:
        top, left, height, width = rooms.pop()
        if height == width == 1:
            continue
        horizontal = height > width or (height == width and below(stream, 2) == 0)
        span = width if horizontal else height
        cut, first_door = (
            1 + below(stream, (height if horizontal else width) - 1),
            below(stream, span),
        )
        # Under a mask, the door goes in the next place that has a cell on both sides.
        for tried in range(span):
            door = (first_door + tried) % span
            row, col = (top + cut, left + door) if horizontal else (top + door, left + cut)
            other = sheet[row - 1, col] if horizontal else sheet[row, col - 1]
            if _join_cells(neighbours, passages, forest, int(sheet[row, col]), int(other)):
                break
        if horizontal:
            rooms.append((top, left, cut, width))
            rooms.append((top + cut, left, height - cut, width))
        else:
            rooms.append((top, left, height, cut))
            rooms.append((top, left + cut, height, width - cut))
    join_all(neighbours, passages, forest, stream)


@kernel
def _cut_open(neighbours: Neighbours, cols: int, stream: Stream) -> NDArray[np.int32]:
    """The cells laid out as one flat room, by cutting a glued surface away from its seams."""
    rows = len(neighbours) // cols
    top = 0 if neighbours[0, UP] == EDGE else 1 + below(stream, rows - 1)
    left = 0 if neighbours[0, LEFT] == EDGE else 1 + below(stream, cols - 1)
    sheet = np.empty((rows, cols), np.int32)
    for row in range(rows):
        cell = (top + row) % rows * cols + left
        for col in range(cols):
            sheet[row, col], cell = cell, neighbours[cell, RIGHT]
    return sheet


@kernel
def _join_cells(
    neighbours: Neighbours, passages: Passages, forest: Forest, cell: int, other: int
) -> bool:
    for direction in range(4):
        if neighbours[cell, direction] == other:
            return join(neighbours, passages, forest, cell, direction)
    return False
