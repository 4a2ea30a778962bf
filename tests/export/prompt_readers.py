"""Readers that know nothing but an English prompt's text, to prove that it is complete."""

import re

STEPS = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}


def drawing_in(prompt):
    return prompt.split("```")[1].strip("\n").split("\n")


def board_in(prompt):
    """The symbols of a drawing whose cells are equally wide, by row and column."""
    lines = drawing_in(prompt)
    pitch = 1 + max(len(symbol) for line in lines for symbol in line.split())
    return {
        (row, found.start() // pitch): found[0]
        for row, line in enumerate(lines)
        for found in re.finditer(r"\S+", line)
    }


def step(board, cell, move):
    """The next place, which beyond a small letter is the one inside its twin. It may be nowhere."""
    down, right = STEPS[move]
    beyond = cell[0] + down, cell[1] + right
    if not board.get(beyond, "").islower():
        return beyond
    (twin,) = (at for at, name in board.items() if name == board[beyond] and at != beyond)
    return twin[0] + down, twin[1] + right


def route_through(prompt):
    """A solution of any maze."""
    if ends := re.search(r"Go from cell (\d+) to cell (\d+)", prompt):
        exits = dict(line.split(": ") for line in drawing_in(prompt))
        return _search(*ends.groups(), lambda cell: map(str.split, exits[cell].split(", ")))
    board, stride = (
        (_walled_board(prompt), 2) if "The walls are" in prompt else (board_in(prompt), 1)
    )

    def exits(cell):
        for move in STEPS:
            beyond = step(board, cell, move)
            if stride == 2 and board.get(beyond) == ".":
                side, beyond = beyond, step(board, beyond, move)
                if abs(beyond[0] - side[0]) + abs(beyond[1] - side[1]) > 1:
                    beyond = step(board, beyond, move)
            if board.get(beyond, "#") in ".SE":
                yield move, beyond

    places = {symbol: at for at, symbol in board.items()}
    return _search(places["S"], places["E"], exits)


def _walled_board(prompt):
    """The drawing with one place for each square, side and corner."""
    lines = drawing_in(prompt)
    top = next(row for row, line in enumerate(lines) if "+" in line)
    left, right = lines[top].index("+"), lines[top].rindex("+")
    board = {}
    for row, line in enumerate(lines):
        line = line.ljust(right + 1)
        inner = re.findall("(.)(..)", line[left:right])
        parts = [
            line[:left],
            *(part for pair in inner for part in pair),
            line[right],
            line[right + 1 :],
        ]
        for col, part in enumerate(map(str.strip, parts)):
            board[row, col] = "#" if set(part) & set("+|-#") else part or "."
    return board


def _search(start, goal, exits):
    routes, queue = {start: []}, [start]
    for cell in queue:
        for move, beyond in exits(cell):
            if beyond not in routes:
                routes[beyond] = [*routes[cell], move]
                queue.append(beyond)
    return " ".join(routes[goal])


def squares_in(prompt, heading):
    line = re.search(f"^{heading}.*", prompt, re.MULTILINE)
    return line and [
        [int(row) - 1, int(col) - 1] for row, col in re.findall(r"\((\d+), (\d+)\)", line[0])
    ]


def entry_lengths(prompt):
    """How many squares each clue's word has, found by walking the grid."""
    board, lengths = board_in(prompt), {}
    starts = {symbol.partition(":")[0]: at for at, symbol in board.items()}
    for number, direction in re.findall(r"^(\d+) (across|down):", prompt, re.MULTILINE):
        cell, length = starts[number], 0
        while board.get(cell, "#") != "#":
            cell, length = step(board, cell, "R" if direction == "across" else "D"), length + 1
        lengths[f"{number} {direction}"] = length
    return lengths
