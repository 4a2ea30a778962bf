"""How the page offers snake puzzles."""

from puzzlemill.core.form import Entry, Form

_GENERATORS = {
    "riddle": Entry(hint="A small board with one shortest way to eat every food."),
    "marathon": Entry(hint="An open board, and a long run of foods."),
    "shift": Entry(hint="Move the snake into a given pose."),
}

_PARAMETERS = {
    "length": Entry(place="main"),
    "foods": Entry(place="main", not_for=("shift",)),
    "walls": Entry(not_for=("marathon",)),
}

_MEASURES = {
    "length": Entry(hint="The moves of the route."),
    "detour": Entry(hint="The moves that the snake's own body adds.", not_for=("marathon",)),
    "states": Entry(hint="How many positions a search has to try.", not_for=("marathon",)),
    "buried": Entry(hint="Foods that lie under the snake.", not_for=("riddle", "shift")),
}


def form() -> Form:
    return Form(_GENERATORS, _PARAMETERS, _MEASURES)
