"""Crosswords: words that cross, on any surface and in any script."""

from puzzlemill.core.catalogues import translatable
from puzzlemill.core.engine import Engine
from puzzlemill.engines.crossword import (
    checker,
    drawing,
    generators,
    grader,
    ipuz,
    model,
    paper,
    presets,
    questions,
    reading,
    solver,
)

ENGINE = Engine(
    kind="crossword",
    title=translatable("Crossword"),
    summary="Fill the grid from its clues.",
    shapes=(model.Crossword, model.Solution),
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
    measures=grader.measures,
    grader_version=grader.VERSION,
    measure_names=("words", "cells", "crossed_percent", "mean_length_tenths", "left_out"),
    fingerprint=model.fingerprint,
    fingerprint_version=1,
    draw=drawing.draw,
    draw_solved=drawing.draw_solved,
    on_paper=paper.on_paper,
    example=paper.example,
    rules=questions.rules,
    questions=questions.QUESTIONS,
    reclue=questions.reclue,
    as_ipuz=ipuz.as_ipuz,
)
