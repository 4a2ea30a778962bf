from collections import Counter
from itertools import groupby

from hypothesis import given
from hypothesis import strategies as st

import puzzlemill
from puzzlemill.core.near_misses import four_routes


@given(route=st.text("RDLU", min_size=1, max_size=30), salt=st.text(max_size=3))
def test_any_route_gets_three_different_rivals_of_its_own_length(route, salt):
    routes = four_routes(route, route.__eq__, salt)
    assert route in routes
    assert len(set(routes)) == 4
    assert set(map(len, routes)) == {len(route)}


def test_route_that_nothing_can_spoil_gets_no_question():
    assert four_routes("RRDDRD", lambda moves: True, "") is None


def test_nothing_on_the_page_picks_out_the_right_route():
    places = Counter()
    for seed in range(200):
        record = puzzlemill.make("maze", seed, rows=8, cols=8, endpoints="farthest")
        right = record["solution"]["moves"]
        routes = four_routes(right, right.__eq__, record["digest"])
        places[routes.index(right)] += 1
        looks = {
            (
                "".join(sorted(route)),
                len(list(groupby(route))),
                sum(route.count(back) for back in ("RL", "LR", "UD", "DU")),
                sum(a != b for other in routes for a, b in zip(route, other, strict=True)),
            )
            for route in routes
        }
        assert len(looks) == 1
    assert all(30 < places[place] < 70 for place in range(4))
