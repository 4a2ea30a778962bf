"""Mazes: find a route from the start to the goal."""

from puzzlemill.core.catalogues import translatable
from puzzlemill.core.engine import Engine
from puzzlemill.engines.maze import (
    checker,
    drawing,
    generators,
    grader,
    measures,
    model,
    presets,
    questions,
    reading,
    solver,
)

ENGINE = Engine(
    kind="maze",
    title=translatable("Maze"),
    summary="Find a route from the start to the goal.",
    shapes=(model.Maze, model.Solution),
    generators=generators.GENERATORS,
    preset=presets.preset,
    read=model.read,
    read_text=reading.read_text,
    view=model.view,
    solver_options=solver.SolverOptions,
    solve=solver.solve,
    explain=solver.explain,
    audit=checker.audit,
    check=checker.check,
    key=checker.key,
    grade=grader.grade,
    grader_version=grader.VERSION,
    measures=measures.measures,
    measure_names=(
        "length",
        "wrong_turns",
        "wasted_moves",
        "alley_depth",
        "dead_ends",
        "turns",
        "effort",
        "decoys",
    ),
    fingerprint=model.fingerprint,
    fingerprint_version=1,
    draw=drawing.draw,
    draw_solved=drawing.draw_solved,
    animate=drawing.animate,
    rules=questions.rules,
    questions=questions.QUESTIONS,
)
