"""Crosswords: words that cross, on any surface and in any script."""

from puzzlemill.core.engine import Engine
from puzzlemill.engines.crossword import checker, drawing, generators, grader, model, solver, typed

ENGINE = Engine(
    kind="crossword",
    summary="Fill the grid from its clues.",
    generators=generators.GENERATORS,
    preset=grader.preset,
    read=model.read,
    read_text=typed.read_filled,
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
