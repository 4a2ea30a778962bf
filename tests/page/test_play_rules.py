"""The page has its own copies of the geometry and the rules. They must agree with Python's."""

import json
import random
from collections import Counter

import pytest

import puzzlemill
from puzzlemill.core.seams import gates
from puzzlemill.core.surface import DIRECTIONS, MOVES, SURFACES, Surface
from puzzlemill.engines.maze.model import layout_of
from puzzlemill.engines.snake import checker, model
from puzzlemill.words.spelling import Spelling

pytestmark = pytest.mark.xdist_group("play-rules")

# Python's words for each way to die, and the page's.
DEATHS = {
    "hits a wall": "A wall is in the way",
    "leaves the board": "cannot leave the board",
    "turns straight back": "cannot turn straight back",
    "runs into its own body": "run into its own body",
    "the route goes on": "The puzzle is finished",
}


@pytest.fixture(scope="module")
def page(open_desktop, site):
    open_desktop.goto(f"{site.url}/static/dom.js")
    return open_desktop


def cells_of(surface):
    return [surface.cell(index) for index in range(surface.size)]


def random_snake(chance, name):
    """A crowded little board, on which a random walk eats, bites and finishes."""
    surface = Surface(name, chance.randint(3, 4), chance.randint(3, 4))
    walls = chance.sample(cells_of(surface), chance.randint(0, 2))
    free = [cell for cell in cells_of(surface) if cell not in walls]

    def pose(length):
        cells = [chance.choice(free)]
        while len(cells) < length:
            around = (surface.step(cells[-1], direction) for direction in DIRECTIONS)
            options = [cell for cell in around if cell in free and cell not in cells]
            cells = [*cells, chance.choice(options)] if options else [chance.choice(free)]
        return cells

    body = pose(chance.randint(1, 4))
    target = pose(len(body)) if chance.random() < 0.3 else None
    named = body[:1]
    while not target and len(named) < 4:
        named.append(chance.choice([cell for cell in free if cell != named[-1]]))
    layout = {"walls": walls, "body": body, "foods": named[1:], "target": target}
    return model.read({"surface": name, "rows": surface.rows, "cols": surface.cols, **layout})


@pytest.mark.parametrize("name", SURFACES)
def test_every_step_and_gate_is_the_same(page, name):
    for rows, cols in ((3, 3), (4, 7), (29, 4)):
        surface = Surface(name, rows, cols)
        steps, named = page.evaluate(
            """async ([view, cells]) => {
              const surface = new (await import("./boards/geometry.js")).Surface(view);
              return [
                cells.map((cell) => [0, 1, 2, 3].map((way) => surface.step(cell, way))),
                surface.gates(([row]) => row !== 1),
              ];
            }""",
            [{"surface": name, "rows": rows, "cols": cols}, list(map(list, cells_of(surface)))],
        )
        assert [[step and tuple(step) for step in around] for around in steps] == [
            [surface.step(cell, direction) for direction in DIRECTIONS]
            for cell in cells_of(surface)
        ]
        assert [(gate["name"], tuple(gate["cell"]), gate["direction"]) for gate in named] == gates(
            surface, lambda cell, _: cell[0] != 1
        )


@pytest.mark.parametrize("name", SURFACES)
@pytest.mark.parametrize(
    "params",
    [
        {"generator": "obstacles", "rows": 7, "cols": 6},
        {"mask": "..#...\n......\n#....#\n...#..\n", "braid_percent": 50},
    ],
    ids=["tiles", "masked walls"],
)
def test_a_maze_has_the_same_open_sides(page, name, params):
    maze = puzzlemill.make("maze", seed=3, surface=name, **params)["puzzle"]
    sides = page.evaluate(
        """async ([view, cells]) => {
          const maze = new (await import("./boards/maze.js")).Maze(view);
          const isLegal = (cell, way) => typeof maze.advance({ cell }, way) !== "string";
          maze.isFinished = () => false;
          return cells.map((cell) =>
            [0, 1, 2, 3].reduce((sides, way) => sides + (isLegal(cell, way) << way), 0),
          );
        }""",
        [maze, list(map(list, cells_of(Surface.of(maze))))],
    )
    assert sides == (layout_of(maze).passages & 0b1111).tolist()


@pytest.mark.parametrize("name", SURFACES)
def test_a_snake_moves_grows_dies_and_finishes_the_same_on_random_walks(page, name):
    chance = random.Random(name)
    games = [(random_snake(chance, name), chance.choices(MOVES, k=50)) for _ in range(60)]
    played = page.evaluate(
        """async (games) => {
          const { Snake } = await import("./boards/snake.js");
          return JSON.stringify(JSON.parse(games).map(([view, tries]) => {
            const snake = new Snake(view);
            let position = snake.start;
            return tries.map((move) => {
              const next = snake.advance(position, "RDLU".indexOf(move));
              if (typeof next === "string") return next;
              position = next;
              const body = snake.body(next).map((cell) => snake.surface.index(cell));
              return [body, next.eaten, snake.isFinished(next)];
            });
          }));
        }""",
        json.dumps(games),
    )
    seen = Counter()
    for (snake, tries), outcomes in zip(games, json.loads(played), strict=True):
        moves = ""
        for move, outcome in zip(tries, outcomes, strict=True):
            trail, meals, fault = checker.walk(snake, moves + move)
            if death := next((words for words in DEATHS if words in (fault or "")), None):
                assert DEATHS[death] in outcome, (snake, moves + move)
                seen[death] += 1
                continue
            moves += move
            length = len(snake["body"]) + sum(meal < len(moves) for meal in meals)
            assert outcome == [trail[::-1][:length].tolist(), len(meals), not fault], (snake, moves)
            seen["posed" if snake["target"] else "fed"] += not fault
    impossible = {"leaves the board"} if Surface(name, 3, 3).wraps_down else set()
    assert set(+seen) == {*DEATHS, "posed", "fed"} - impossible


def test_typed_text_falls_into_the_same_cells(page):
    texts = ["ice cream", "l’été", "e\u0301te\u0301", "Straße", "ＡＢ１", "一心，一意", "한국어"]
    texts += ["किताब", "नमस्ते", "น้ำแข็ง", "שָׁלוֹם", "كتـــاب", "ｶﾞｲﾄﾞ", "a\u200db-c 🙂"]
    texts += ["ကြောင်", "ငါး", "နွား"]
    cells = page.evaluate(
        'async (texts) => texts.map((await import("./play/sheet.js")).lettersOf)', texts
    )
    assert [[cell.upper() for cell in each] for each in cells] == list(map(Spelling().cells, texts))
