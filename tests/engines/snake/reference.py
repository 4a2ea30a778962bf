"""The rules and a brute-force search over tuples, written apart from the engine to test it."""

from collections import Counter

from hypothesis import strategies as st

from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import SURFACES, Surface
from puzzlemill.engines.snake import ENGINE
from puzzlemill.generation.design import Design


def puzzle(rows, cols, body, foods=(), target=None, walls=(), surface="plane"):
    return ENGINE.read(
        {
            "surface": surface,
            "rows": rows,
            "cols": cols,
            "walls": list(walls),
            "body": list(body),
            "foods": list(foods),
            "target": target and list(target),
        }
    )


def made(generator, seed=0, **params):
    return Design.ask("snake", {"generator": generator, **params}, Sources()).make(seed)


def solve(snake, strategy="auto", **options):
    given = {"strategy": strategy, **options}
    return ENGINE.solve(snake, ENGINE.solver_options.parse(given, Sources()))


def start(snake):
    """A state is the body, the foods eaten and whether the last move ate one."""
    return tuple(snake["body"]), 0, False


def moved(snake, state, move):
    """The state after a move, or None if the snake dies."""
    body, eaten, growing = state
    cell = Surface.of(snake).step(body[0], "RDLU".index(move))
    staying = body if growing else body[:-1]
    if cell is None or cell in snake["walls"] or cell in staying or cell in body[1:2]:
        return None
    eats = snake["foods"][eaten : eaten + 1] == [cell]
    return (cell, *staying), eaten + eats, eats


def is_done(snake, state):
    return list(state[0]) == snake["target"] if snake["target"] else state[1] == len(snake["foods"])


def played(snake, moves):
    """The state after a route, or None if the snake dies or goes on past the end."""
    state = start(snake)
    for move in moves:
        state = None if state is None or is_done(snake, state) else moved(snake, state, move)
    return state


def brute_force(snake):
    """The fewest moves (or None), the routes that take so few, and the most foods within reach."""
    layer, seen, depth = Counter([start(snake)]), {start(snake)}, 0
    while layer:
        if routes := sum(ways for state, ways in layer.items() if is_done(snake, state)):
            return depth, routes, len(snake["foods"])
        following = Counter()
        for state, ways in layer.items():
            for after in (moved(snake, state, move) for move in "RDLU"):
                if after and after not in seen:
                    following[after] += ways
        seen |= following.keys()
        layer, depth = following, depth + 1
    return None, 0, max(state[1] for state in seen)


def beside(surface, cell):
    return [other for direction in range(4) if (other := surface.step(cell, direction))]


@st.composite
def poses(draw, surface, cells, length):
    """A pose of up to `length` cells."""
    pose = [draw(st.sampled_from(cells))]
    while len(pose) < length:
        free = [cell for cell in beside(surface, pose[-1]) if cell in cells and cell not in pose]
        if not free:
            break
        pose.append(draw(st.sampled_from(free)))
    return pose


@st.composite
def puzzles(draw, shifts=True, side=4, most_walls=3, most_foods=4):
    name = draw(st.sampled_from(SURFACES))
    rows = draw(st.integers(3 if name in ("torus", "klein") else 1, side))
    surface = Surface(name, rows, draw(st.integers(3, side)))
    cells = [surface.cell(index) for index in range(surface.size)]
    walls = draw(st.lists(st.sampled_from(cells), max_size=min(rows - 1, most_walls), unique=True))
    cells = [cell for cell in cells if cell not in walls]
    body = draw(poses(surface, cells, draw(st.integers(1, min(7, len(cells) - 1)))))
    if shifts and draw(st.booleans()):
        target = draw(poses(surface, cells, len(body)))
        return puzzle(rows, surface.cols, body[: len(target)], (), target, walls, name)
    foods = [body[0]]
    for _ in range(draw(st.integers(1, min(most_foods, len(cells) - len(body))))):
        foods.append(draw(st.sampled_from([cell for cell in cells if cell != foods[-1]])))
    return puzzle(rows, surface.cols, body, foods[1:], None, walls, name)
