"""Graphs in compressed sparse rows, as the kernels of this package take them.

An arc is an edge seen from one of its ends. The arcs of `node` are `first[node]` up to
`first[node + 1]`, and `arc` leads to `target[arc]`. Generators depend on the order of everything
here, so it is frozen.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import kernel
from puzzlemill.engines.maze.carving import find_root, new_forest

Indices: TypeAlias = NDArray[np.int32]
"""Of nodes, arcs or walls."""
Flags: TypeAlias = NDArray[np.bool_]

NONE = -1


class Graph(NamedTuple):
    first: Indices
    target: Indices


@kernel
def graph_of_links(size: int, links: Indices) -> tuple[Indices, Indices]:
    """The graph with an edge for each row of `links`. Sorted links give sorted neighbours."""
    first = np.zeros(size + 2, np.int32)
    for link in range(len(links)):
        first[np.uint32(links[link, 0] + 2)] += 1
        first[np.uint32(links[link, 1] + 2)] += 1
    for node in range(size):
        first[node + 2] += first[node + 1]
    # `first[node + 1]` counts up through the node's arcs, and so ends where the next node's begin.
    target = np.empty(2 * len(links), np.int32)
    for link in range(len(links)):
        for end in range(2):
            following = np.uint32(links[link, end] + 1)
            target[np.uint32(first[following])] = links[link, 1 - end]
            first[following] += 1
    return first[:-1], target


@kernel
def contracted(
    first: Indices, target: Indices, group: Indices, groups: int
) -> tuple[Indices, Indices, Indices]:
    """The multigraph whose nodes are groups of nodes, and the old arc that each of its arcs is.

    A node whose group is `NONE` is left out.
    """
    # Each group's nodes are chained in order, so that its arcs can be written in one run.
    head, following = np.full(groups + 1, NONE, np.int32), np.empty(len(group), np.int32)
    for member in range(len(group) - 1, -1, -1):
        following[member], head[group[member]] = head[group[member]], member
    new_first, count = np.zeros(groups + 1, np.int32), 0
    new_target, old_arc = np.empty(len(target) + 1, np.int32), np.empty(len(target) + 1, np.int32)
    for here in range(groups):
        node = head[here]
        while node != NONE:
            for arc in range(np.uint32(first[node]), np.uint32(first[node + 1])):
                there = group[np.uint32(target[arc])]
                new_target[count], old_arc[count] = there, arc
                count += int(there != here) & int(there != NONE)
            node = following[node]
        new_first[here + 1] = count
    return new_first, new_target[:count], old_arc[:count]


@kernel
def breadth_first(first: Indices, target: Indices, source: int) -> tuple[Indices, Indices]:
    """Each node's distance from `source` or `NONE`, and the nodes reached, nearest first."""
    distance = np.full(len(first) - 1, NONE, np.int32)
    reached = np.empty(len(first), np.int32)
    distance[source], reached[0], done, count = 0, source, 0, 1
    while done < count:
        node = np.uint32(reached[done])
        done += 1
        for arc in range(np.uint32(first[node]), np.uint32(first[node + 1])):
            # Written without a branch, since the CPU could not predict one here.
            beyond = np.uint32(target[arc])
            is_new = int(distance[beyond] == NONE)
            distance[beyond] += is_new * (distance[node] + 2)
            reached[count] = beyond
            count += is_new
    return distance, reached[:count]


@kernel
def frozen_shortest_route(first: Indices, target: Indices, start: int, goal: int) -> Indices:
    """The nodes of a shortest route, for generators and presets, which may not use the solver."""
    distance, _ = breadth_first(first, target, goal)
    route = np.full(distance[start] + 1, start, np.int32)
    for move in range(distance[start]):
        arc = first[route[move]]
        while distance[target[arc]] >= distance[route[move]]:
            arc += 1
        route[move + 1] = target[arc]
    return route


@kernel
def pieces(first: Indices, target: Indices, is_member: Flags) -> Indices:
    """For each member, one that stands for its connected component. Other nodes stand alone."""
    forest = new_forest(len(is_member))
    for node in range(len(is_member)):
        for beyond in target[first[node] : first[node + 1]]:
            if beyond < node and is_member[node] and is_member[beyond]:
                forest[find_root(forest, node)] = find_root(forest, int(beyond))
    for node in range(len(is_member)):
        forest[node] = find_root(forest, node)
    return forest
