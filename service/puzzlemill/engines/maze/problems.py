"""The problems that mazes pose on an online judge: a shortest route, in three forms of input."""

from dataclasses import replace
from pathlib import Path

from puzzlemill.core.problem import Posed, Problem, lines
from puzzlemill.core.standalone.board import stop_one_move_short
from puzzlemill.engines.maze.graph.model import AnyMaze
from puzzlemill.engines.maze.model import Solution
from puzzlemill.engines.maze.standalone import graphs, grids

_STATEMENTS = Path(__file__).with_name("statements")

WALL_MAZE = Problem(
    name="wallmaze",
    titles={"en": "Shortest Route Between Walls", "zh": "墙壁迷宫的最短路线"},
    statements=_STATEMENTS,
    limits={"most_side": grids.MOST_SIDE},
    samples=[
        lines("plane 3 4", "156*", "35d6", "9548", "0 0 2 2"),
        lines("mobius 3 3", "6*1", "b56", "c*9", "0 0 0 2"),
    ],
    read=grids.read_wall_maze,
    mark=grids.mark_route,
    solve=grids.shortest_route,
    spoil=stop_one_move_short,
    most_work=grids.MOST_CELLS,
)

OBSTACLE_MAZE = replace(
    WALL_MAZE,
    name="obstaclemaze",
    titles={"en": "Shortest Route Through Obstacles", "zh": "障碍迷宫的最短路线"},
    samples=[
        lines("plane 3 5", "00*00", "00*00", "*0000", "0 0 0 4"),
        lines("mobius 3 5", "00*00", "*0*0*", "*0*00", "1 1 1 3"),
        lines("torus 3 3", "0*0", "***", "*00", "0 0 2 1"),
    ],
    read=grids.read_obstacle_maze,
)

GRAPH_MAZE = Problem(
    name="graphmaze",
    titles={"en": "Shortest Route Through Passages", "zh": "通道迷宫的最短路线"},
    statements=_STATEMENTS,
    limits={},
    samples=[
        lines("5 4 0 3", "0 2", "1 2", "2 4", "3 4"),
        lines("6 6 5 0", "0 1", "0 2", "1 3", "2 3", "2 4", "3 5"),
    ],
    read=graphs.read_graph_maze,
    mark=graphs.mark_path,
    solve=graphs.shortest_path,
    spoil=graphs.stop_one_cell_short,
    most_work=graphs.MOST_CELLS_AND_PASSAGES,
)


def as_problem(maze: AnyMaze, solution: Solution) -> Posed:
    if maze["style"] == "graph":
        links = maze["links"]
        case = lines((maze["size"], len(links), maze["start"], maze["goal"]), *links)
        return Posed(GRAPH_MAZE, case, graphs.written_path(solution["cells"]))
    board, ends = (maze["surface"], maze["rows"], maze["cols"]), (*maze["start"], *maze["goal"])
    problem = WALL_MAZE if maze["style"] == "walls" else OBSTACLE_MAZE
    return Posed(problem, lines(board, *maze["grid"], ends), solution["moves"] or "")
