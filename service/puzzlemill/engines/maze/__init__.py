"""Mazes: find a route from the start to the goal."""

from puzzlemill.core.engine import Engine
from puzzlemill.engines.maze import checker, drawing, generators, grader, model, solver

ENGINE = Engine(
    kind="maze",
    summary="Find a route from the start to the goal.",
    generators=generators.GENERATORS,
    preset=grader.preset,
    read=model.read,
    view=model.view,
    solver_options=solver.SolverOptions,
    solve=solver.solve,
    explain=solver.explain,
    audit=checker.audit,
    check=checker.check,
    key=checker.key,
    grade=grader.grade,
    grader_version=grader.VERSION,
    fingerprint=model.fingerprint,
    fingerprint_version=1,
    draw=drawing.draw,
    draw_solved=drawing.draw_solved,
)
