"""The kernels of `decoy`: a long route, and false routes off it. All are frozen.

The graph is cut into compact regions, and a path is found through nearly all of them. The route
then crosses those regions in turn, so it spreads evenly and can never wall itself in. The route and
the false routes are made of the same biased random steps, so their corridors look alike.
"""

import numpy as np

from puzzlemill.core.kernel import inner_kernel, kernel
from puzzlemill.core.stream import Stream, below, shuffle
from puzzlemill.engines.maze.graph.adjacency import NONE, Flags, Indices, contracted
from puzzlemill.engines.maze.graph.carvers import random_arc
from puzzlemill.engines.maze.measures import DECOY_DEPTH

_DIRECTED_PERCENT = 50
"""How many steps head for their aim. The others are random."""
_PROGRESS = (4, 2, 0, -DECOY_DEPTH, -DECOY_DEPTH)
"""In each pass along the route, how much nearer to its aim a new decoy must lead."""
_FAR = 1 << 30


@inner_kernel
def _step(
    first: Indices, target: Indices, is_free: Flags, distance: Indices, node: int, stream: Stream
) -> int:
    """An arc to a free node, which often lowers `distance`, or `NONE` if there is no such node."""
    chosen = random_arc(first, target, is_free, True, node, stream)
    if chosen != NONE and below(stream, 100) < _DIRECTED_PERCENT:
        for arc in range(first[node], first[node + 1]):
            if is_free[target[arc]] and distance[target[arc]] < distance[target[chosen]]:
                chosen = arc
    return chosen


@kernel
def _regions(
    first: Indices, target: Indices, start: int, goal: int, count: int, stream: Stream
) -> tuple[Indices, Indices]:
    """A Voronoi partition: each node's region, and each region's seed. The ends' are 0 and 1."""
    size = len(first) - 1
    region, queue = np.full(size, NONE, np.int32), np.empty(size, np.int32)
    for number in range(count):
        node = start if number == 0 else goal
        while region[node] != NONE:
            node = below(stream, size)
        region[node], queue[number] = number, node
    reached = count
    for done in range(size):
        node = int(queue[done])
        for beyond in target[first[node] : first[node + 1]]:
            if region[beyond] == NONE:
                region[beyond], queue[reached] = region[node], beyond
                reached += 1
    return region, queue[:count]


@kernel
def _long_path(first: Indices, target: Indices, stream: Stream) -> Indices:
    """The node after each on a path from node 0 to node 1 that leaves out few others."""
    following = np.full(len(first) - 1, NONE, np.int32)
    stack, depth = np.zeros(len(following), np.int32), 0
    is_free = np.ones(len(following), np.bool_)
    while stack[depth] != 1:
        is_free[stack[depth]] = False
        arc = random_arc(first, target, is_free, True, int(stack[depth]), stream)
        if arc == NONE:
            following[stack[depth]], depth = NONE, depth - 1
        else:
            following[stack[depth]] = stack[depth + 1] = target[arc]
            depth += 1
    # Wherever a node off the path touches two that follow each other, go by way of it.
    has_grown = True
    while has_grown:
        has_grown = False
        for node in range(2, len(following)):
            around = target[first[node] : first[node + 1 if following[node] == NONE else node]]
            for before in around:
                for after in around:
                    if following[node] == NONE and following[before] == after:
                        following[before], following[node], has_grown = node, after, True
    return following


@kernel
def lay_route(
    first: Indices,
    target: Indices,
    start: int,
    goal: int,
    regions: int,
    is_shunned: Flags,
    stream: Stream,
) -> Indices:
    """The arcs of a route through about all `regions`, on shunned nodes only where it must be."""
    region, seeds = _regions(first, target, start, goal, regions, stream)
    between_first, between_target, _ = contracted(first, target, region, regions)
    following = _long_path(between_first, between_target, stream)
    size = len(region)
    arcs, queue = np.empty(size, np.int32), np.empty(size, np.int32)
    distance = np.full(size, _FAR, np.int32)
    is_free, is_preferred = np.zeros(size, np.bool_), np.zeros(size, np.bool_)
    node, length = start, 0
    while node != goal:
        # One leg is a depth-first search of this region, which heads for the next one's seed.
        here = region[node]
        there = here if here == 1 else following[here]
        queue[0], distance[seeds[there]], done, count = seeds[there], 0, 0, 1
        while done < count:
            near, done = queue[done], done + 1
            is_free[near], is_preferred[near] = True, not is_shunned[near]
            for beyond in target[first[near] : first[near + 1]]:
                if distance[beyond] == _FAR and (region[beyond] == here or region[beyond] == there):
                    distance[beyond], queue[count] = distance[near] + 1, beyond
                    count += 1
        while node != goal and region[node] == here:
            is_free[node] = is_preferred[node] = False
            arc = _step(first, target, is_preferred, distance, node, stream)
            if arc == NONE:
                arc = _step(first, target, is_free, distance, node, stream)
            if arc != NONE:
                arcs[length] = arc
            length += -1 if arc == NONE else 1
            node = int(target[arcs[length - 1]]) if length else start
        for near in queue[:count]:
            distance[near], is_free[near], is_preferred[near] = _FAR, False, False
    return arcs[:length]


@kernel
def grow_false_routes(
    first: Indices,
    target: Indices,
    route: Indices,
    to_start: Indices,
    to_goal: Indices,
    wanted: int,
    stream: Stream,
) -> Indices:
    """The arcs of a spanning tree round the `route`'s, with up to `wanted` decoys on it.

    Each decoy is first made just deep enough to count, so that many fit, and those that lead
    nearest to their aim are preferred. Then they all grow, a step each in turn, and what they
    leave is filled from the route.
    """
    size = len(first) - 1
    arc_to, came_from = np.full(size, NONE, np.int32), np.full(size, NONE, np.int32)
    is_free, forks = np.ones(size, np.bool_), np.empty(len(route) + 1, np.int32)
    forks[0] = np.argmin(to_start)
    for move, arc in enumerate(route):
        forks[move + 1], arc_to[target[arc]] = target[arc], arc
    for on_route in forks:
        is_free[on_route] = False
    # Both ends fork too, so that neither gives a free first move. The goal's fork does not count.
    order = np.arange(-1, len(route))
    order[0] = len(route)
    shuffle(stream, order[2:])
    tips, seeks_start, count = np.empty(size, np.int32), np.empty(size, np.bool_), 0
    tried = np.empty(size, np.int32)
    for place in range(len(_PROGRESS) * len(forks)):
        along = order[place % len(forks)]
        fork = int(forks[along])
        # A third of them tempt a solver who works backwards, and those are mostly near the goal.
        backwards = along == len(route) or below(stream, 3 * len(forks)) < 2 * along
        distance = to_start if backwards else to_goal
        tip = _plant(first, target, is_free, distance, fork, arc_to, came_from, tried, stream)
        progress = _PROGRESS[place // len(forks)] if place > 1 else -DECOY_DEPTH
        if tip != NONE and distance[fork] - distance[tip] >= progress:
            node = tip
            while node != fork:
                is_free[node], node = False, int(came_from[node])
            tips[count], seeks_start[count], count = tip, backwards, count + 1
            wanted -= int(along != len(route))
        if wanted <= 0:
            break
    for is_filling in (False, True):
        if is_filling:
            count = len(forks)
            for each in range(count):
                tips[each], seeks_start[each] = forks[each], below(stream, 3) == 0
        while count:
            growing = 0
            for each in range(count):
                node, distance = int(tips[each]), to_start if seeks_start[each] else to_goal
                arc = _step(first, target, is_free, distance, node, stream)
                if arc != NONE:
                    arc_to[target[arc]], came_from[target[arc]] = arc, node
                    is_free[target[arc]] = False
                tip = int(came_from[node] if arc == NONE else target[arc])
                tips[growing], seeks_start[growing] = tip, seeks_start[each]
                growing += int(tip != NONE and (is_filling or came_from[tip] != NONE))
            count = growing
    arc_to[forks[0]] = arc_to[-1]
    return arc_to[:-1]


@inner_kernel
def _plant(
    first: Indices,
    target: Indices,
    is_free: Flags,
    distance: Indices,
    fork: int,
    arc_to: Indices,
    came_from: Indices,
    tried: Indices,
    stream: Stream,
) -> int:
    """The tip of a corridor just deep enough, or `NONE`. Its nodes are noted, but left free."""
    node, depth, count = fork, 0, 0
    while 0 <= depth < DECOY_DEPTH:
        arc = _step(first, target, is_free, distance, node, stream)
        if arc == NONE:
            node, depth = int(came_from[node]), depth - 1
        else:
            tried[count] = beyond = int(target[arc])
            arc_to[beyond], came_from[beyond], is_free[beyond] = arc, node, False
            node, depth, count = beyond, depth + 1, count + 1
    for each in tried[:count]:
        is_free[each] = True
    return node
