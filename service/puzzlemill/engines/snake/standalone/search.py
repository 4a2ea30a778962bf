"""The fewest moves for a riddle or a shift, by A* over whole positions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator

from puzzlemill.core.standalone.board import MOVES, NOWHERE, Exits
from puzzlemill.core.standalone.programs import Solved
from puzzlemill.core.standalone.reading import InvalidInputError, require
from puzzlemill.engines.snake.standalone.rules import Game

MOST_POSITIONS = 300_000

FAR = 1_000_000

# The body, the number of foods eaten, and whether the last move ate one. The body is a string with
# `chr(cell)` for each cell, since a string is small, and quick to slice, search and hash.
Position = tuple[str, int, bool]


def solve_riddle(game: Game) -> Solved:
    """The lower bound is the walk through the remaining foods, as if there were no body."""
    foods = game.foods
    to_food = [distances_to(game.exits, food) for food in foods]
    legs = [distances[food] for food, distances in zip(foods, to_food[1:])]
    after_food = [sum(legs[eaten:]) for eaten in range(len(foods))]

    def lower_bound(body: str, eaten: int) -> int:
        return 0 if eaten == len(foods) else to_food[eaten][ord(body[0])] + after_food[eaten]

    return a_star(game, lower_bound)


def solve_shift(game: Game) -> Solved:
    """The head must walk to the target's tail and then along the target, unless it has begun to."""
    target = "".join(map(chr, game.target))
    to_tail = distances_to(game.exits, game.target[-1])

    def lower_bound(body: str, eaten: int) -> int:
        ahead = target.find(body[0])
        if ahead >= 0 and body.startswith(target[ahead:]):
            return ahead
        return to_tail[ord(body[0])] + len(target) - 1

    return a_star(game, lower_bound)


def distances_to(exits: Exits, goal: int) -> list[int]:
    distances = [FAR] * len(exits[0])
    distances[goal], reached = 0, [goal]
    for cell in reached:
        for leads_to in exits:
            beyond = leads_to[cell]
            if beyond != NOWHERE and distances[beyond] == FAR:
                distances[beyond] = distances[cell] + 1
                reached.append(beyond)
    return distances


def a_star(game: Game, lower_bound: Callable[[str, int], int]) -> Solved:
    """The bound must be consistent, and 0 just when the game is over.

    Routes wait in a stack for each estimate of their final length, so the newest is tried first.
    """
    start = "".join(map(chr, game.body))
    waiting: dict[int, list[tuple[Position, str]]] = defaultdict(list)
    waiting[lower_bound(start, 0)].append(((start, 0, False), ""))
    expanded: set[Position] = set()
    while waiting:
        estimate = min(waiting)
        while waiting[estimate]:
            position, route = waiting[estimate].pop()
            if len(route) == estimate:
                return Solved(route, len(expanded) + game.board.size * max(1, len(game.foods)))
            if position not in expanded:
                expanded.add(position)
                require(len(expanded) <= MOST_POSITIONS, "The search for a route is too long.")
                for move, after in moves_from(game, position):
                    remaining = lower_bound(after[0], after[1])
                    if remaining < FAR and after not in expanded:
                        waiting[len(route) + 1 + remaining].append((after, route + move))
        del waiting[estimate]
    raise InvalidInputError("There must be a route.")


def moves_from(game: Game, position: Position) -> Iterator[tuple[str, Position]]:
    body, eaten, is_growing = position
    head, neck, staying = ord(body[0]), body[1:2], body if is_growing else body[:-1]
    food = game.foods[eaten] if game.foods else NOWHERE
    for move, leads_to in zip(MOVES, game.exits):
        cell = leads_to[head]
        if cell != NOWHERE and chr(cell) not in staying and chr(cell) != neck:
            yield move, (chr(cell) + staying, eaten + (cell == food), cell == food)
