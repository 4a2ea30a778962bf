import pytest

from puzzlemill.core.errors import InputError
from puzzlemill.core.scene import START, Disc, During, Label, Lines, centre
from puzzlemill.core.surface import SURFACES
from puzzlemill.engines.snake import ENGINE, storyboard
from puzzlemill.engines.snake.storyboard import Playback
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.render.text import as_text
from tests.engines.snake.reference import made, played, puzzle, solve


def parts(generator, **params):
    record = made(generator, **params)
    return record["puzzle"], record["solution"]


def test_sketch_shows_the_body_walls_foods_and_seams():
    snake = puzzle(2, 3, [(0, 1), (0, 0), (1, 0)], [(1, 2)], walls=[(1, 1)], surface="mobius")
    assert ENGINE.draw(snake).sketch[:2] == ["b > @ . a", "a ^ # 1 b"]


def test_foods_that_the_board_cannot_show_are_listed():
    plain, shared, hidden = (
        ENGINE.draw(puzzle(3, 3, [(0, 0)], [(1, 1), (2, 2), last]))
        for last in ((2, 1), (1, 1), (0, 0))
    )
    assert not plain.listings
    assert "(1,1) (2,2) (1,1)" in as_text(shared)
    assert "(1,1) (2,2) (0,0)" in as_text(hidden)


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize("generator", ["riddle", "shift", "marathon"])
def test_panels_cover_the_route_and_none_touches_itself(generator, surface):
    playback = Playback(*parts(generator, surface=surface, rows=5, cols=5))
    stretches = list(playback.stretches())
    assert "".join(playback.moves[first:last] for first, last in stretches) == playback.moves
    for first, last in stretches:
        assert len({playback.head(move) for move in range(first, last + 1)}) == last - first + 1
        assert tuple(playback.pose(first)) == played(playback.snake, playback.moves[:first])[0]


def test_long_route_is_written_out_whole_though_only_its_start_is_drawn():
    snake, solution = parts("marathon")
    scene = ENGINE.draw_solved(snake, solution)
    assert "The pictures show the first" in scene.caption
    assert ENGINE.check(snake, solution, " ".join(text for _, text in scene.listings[0].items))


def test_puzzle_that_starts_solved_can_be_drawn():
    snake = puzzle(2, 2, [(0, 0)], target=[(0, 0)])
    assert "0 moves" in ENGINE.draw_solved(snake, solve(snake)).caption
    assert ENGINE.animate(snake, solve(snake)).frames


@pytest.mark.parametrize("length", [1, 4])
def test_each_frame_shows_the_body_and_the_next_food(length):
    snake, solution = parts("marathon", rows=4, cols=5, length=length, foods=8)
    scene = ENGINE.animate(snake, solution)
    pause = (scene.frames - solution["length"] - 1) // 2
    for frame in range(scene.frames):
        body, eaten, _ = played(snake, solution["moves"][: max(0, frame - pause)])
        timed = [each for each in scene.shapes if isinstance(each, During)]
        shown = [
            shape for each in timed if each.first <= frame < each.stop for shape in each.shapes
        ]
        bands = [each for each in shown if isinstance(each, Lines) and each.colour == START]
        links = {point for each in bands for point in each.strokes[0]}
        assert links | {centre(body[0])} == set(map(centre, body))
        assert centre(body[0]) in [each.centre for each in shown if isinstance(each, Disc)]
        assert [(each.text, each.at) for each in shown if isinstance(each, Label)] == [
            (str(eaten + 1), centre(food)) for food in snake["foods"][eaten:][:1]
        ]


def test_endless_animation_is_refused():
    with pytest.raises(InputError, match="at most 20,000 moves"):
        ENGINE.animate(*parts("marathon", rows=20, cols=20, foods=397))


def test_question_that_is_refused_draws_nothing(monkeypatch):
    playbacks = []
    monkeypatch.setattr(
        storyboard, "Playback", lambda *given: playbacks.append(given) or Playback(*given)
    )
    assert CheckedPuzzle(made("marathon", rows=4, cols=5)).question(None)[0] == "which-route"
    assert len(playbacks) == 1
