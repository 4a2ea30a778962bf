"""The spanning-tree algorithms, for any connected multigraph.

Each returns the arcs of its tree. They are those of `maze.carvers`, which are quicker on squares
and draw differently. All are frozen, since seeds depend on each random draw.
"""

import numpy as np

from puzzlemill.core.errors import NoPuzzleError
from puzzlemill.core.kernel import inner_kernel, kernel
from puzzlemill.core.stream import Stream, below, shuffle
from puzzlemill.engines.maze.carvers import WALK_TOO_LONG
from puzzlemill.engines.maze.carving import find_root, new_forest
from puzzlemill.engines.maze.graph.adjacency import NONE, Flags, Indices, breadth_first


@inner_kernel
def random_arc(
    first: Indices, target: Indices, flags: Flags, wanted: bool, node: int, stream: Stream
) -> int:
    """A random arc from `node` to a node whose flag is `wanted`, or `NONE` if there is none."""
    begin, stop, count = np.uint32(first[node]), np.uint32(first[node + 1]), 0
    for arc in range(begin, stop):
        count += int(flags[np.uint32(target[arc])] == wanted)
    if not count:
        return NONE
    skipped, chosen = below(stream, count), int(first[node])
    for arc in range(begin, stop):
        skipped -= int(flags[np.uint32(target[arc])] == wanted)
        chosen += int(skipped >= 0)
    return chosen


@kernel
def _rooted(size: int, stream: Stream) -> tuple[Indices, Flags, int]:
    """Room for a tree's arcs, which nodes are in the tree, and the random one that is so far."""
    in_tree, root = np.zeros(size, np.bool_), below(stream, size)
    in_tree[root] = True
    return np.empty(size - 1, np.int32), in_tree, root


@kernel
def backtracker(first: Indices, target: Indices, stream: Stream) -> Indices:
    """Randomised depth-first search."""
    tree, in_tree, node = _rooted(len(first) - 1, stream)
    stack, depth = np.empty(len(first), np.int32), 0
    for count in range(len(tree)):
        arc = random_arc(first, target, in_tree, False, node, stream)
        while arc == NONE:
            depth -= 1
            node = int(stack[depth])
            arc = random_arc(first, target, in_tree, False, node, stream)
        stack[depth], tree[count], node = node, arc, int(target[arc])
        in_tree[node], depth = True, depth + 1
    return tree


@kernel
def hunt_and_kill(first: Indices, target: Indices, stream: Stream) -> Indices:
    """Walk until stuck, then restart at the first unvisited node that touches the tree."""
    tree, in_tree, node = _rooted(len(first) - 1, stream)
    is_frontier = np.zeros(len(in_tree), np.bool_)
    hunt_from = len(in_tree)  # No unvisited node before this one touches the tree.
    for count in range(len(tree)):
        for beyond in target[first[node] : first[node + 1]]:
            is_frontier[beyond] = not in_tree[beyond]
            hunt_from = min(hunt_from, int(beyond) if is_frontier[beyond] else hunt_from)
        arc = random_arc(first, target, in_tree, False, node, stream)
        if arc == NONE:
            while not is_frontier[hunt_from]:
                hunt_from += 1
            node = hunt_from
            arc = random_arc(first, target, in_tree, True, node, stream)
        else:
            node = int(target[arc])
        tree[count], in_tree[node], is_frontier[node] = arc, True, False
    return tree


@kernel
def growing_tree(first: Indices, target: Indices, stream: Stream, newest_percent: int) -> Indices:
    """Extend the newest node that has an unvisited neighbour, or a random one."""
    tree, in_tree, root = _rooted(len(first) - 1, stream)
    # Both lists hold every such node. One with no unvisited neighbour is dropped when drawn.
    by_age, pool = np.full(len(first), root, np.int32), np.full(len(first), root, np.int32)
    aged = pooled = 1
    for count in range(len(tree)):
        takes_newest, arc = below(stream, 100) < newest_percent, NONE
        while arc == NONE:
            place = aged - 1 if takes_newest else below(stream, pooled)
            node = int(by_age[place] if takes_newest else pool[place])
            arc = random_arc(first, target, in_tree, False, node, stream)
            if arc == NONE and takes_newest:
                aged -= 1
            elif arc == NONE:
                pooled -= 1
                pool[place] = pool[pooled]
        by_age[aged] = pool[pooled] = target[arc]
        tree[count], in_tree[target[arc]] = arc, True
        aged, pooled = aged + 1, pooled + 1
    return tree


@kernel
def prim(first: Indices, target: Indices, stream: Stream) -> Indices:
    """Randomised Prim's algorithm: attach a random node of the frontier."""
    tree, in_tree, node = _rooted(len(first) - 1, stream)
    frontier, is_found, waiting = np.empty(len(first), np.int32), in_tree.copy(), 0
    for count in range(len(tree)):
        for arc in range(first[node], first[node + 1]):
            frontier[waiting] = target[arc]
            waiting += int(not is_found[target[arc]])
            is_found[target[arc]] = True
        place = below(stream, waiting)
        node, waiting = int(frontier[place]), waiting - 1
        frontier[place] = frontier[waiting]
        tree[count], in_tree[node] = random_arc(first, target, in_tree, True, node, stream), True
    return tree


@kernel
def kruskal(first: Indices, target: Indices, stream: Stream) -> Indices:
    """Randomised Kruskal's algorithm: in random order, take each edge that closes no loop."""
    source, edges = np.empty(len(target), np.int32), np.empty(len(target) // 2 + 1, np.int32)
    count = 0
    for node in range(len(first) - 1):
        for arc in range(first[node], first[node + 1]):
            source[arc], edges[count] = node, arc
            count += int(node < target[arc])
    shuffle(stream, edges[:count])
    forest, taken = new_forest(len(first) - 1), 0
    for edge in edges[:count]:
        near, far = find_root(forest, int(source[edge])), find_root(forest, int(target[edge]))
        forest[far], edges[taken] = near, edge
        taken += int(near != far)
    return edges[:taken]


@kernel
def binary_tree(first: Indices, target: Indices, stream: Stream) -> Indices:
    """Lead each node to a random neighbour that is nearer to the last node."""
    distance, reached = breadth_first(first, target, len(first) - 2)
    tree, is_nearer = np.empty(len(reached) - 1, np.int32), np.zeros(len(reached), np.bool_)
    passed = 0
    for count in range(len(tree)):
        node = int(reached[count + 1])
        while distance[reached[passed]] < distance[node]:
            is_nearer[reached[passed]], passed = True, passed + 1
        tree[count] = random_arc(first, target, is_nearer, True, node, stream)
    return tree


@kernel
def wilson(first: Indices, target: Indices, stream: Stream, steps: int) -> Indices:
    """Wilson's algorithm: add loop-erased random walks. Every spanning tree is equally likely."""
    tree, in_tree, _ = _rooted(len(first) - 1, stream)
    # Keeping only the last way out of each node is what erases the loops.
    way_out, count = np.empty(len(in_tree), np.int32), 0
    for origin in range(len(in_tree)):
        node = origin
        while not in_tree[node]:
            arc = first[node] + below(stream, int(first[node + 1] - first[node]))
            way_out[node], node, steps = arc, int(target[arc]), steps - 1
            if steps < 0:
                raise NoPuzzleError("budget", WALK_TOO_LONG)
        node = origin
        while not in_tree[node]:
            tree[count], in_tree[node] = way_out[node], True
            node, count = int(target[way_out[node]]), count + 1
    return tree


@kernel
def aldous_broder(first: Indices, target: Indices, stream: Stream, steps: int) -> Indices:
    """The Aldous-Broder algorithm: walk at random, and take the arc into each unvisited node."""
    tree, in_tree, node = _rooted(len(first) - 1, stream)
    count = 0
    while count < len(tree):
        arc = first[node] + below(stream, int(first[node + 1] - first[node]))
        tree[count], node, steps = arc, int(target[arc]), steps - 1
        count += int(not in_tree[node])
        in_tree[node] = True
        if steps < 0:
            raise NoPuzzleError("budget", WALK_TOO_LONG)
    return tree
