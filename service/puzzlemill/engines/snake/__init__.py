"""Snakes: steer a growing body to each food in order, or into a given pose."""

from puzzlemill.core.catalogues import translatable
from puzzlemill.core.engine import Engine
from puzzlemill.engines.snake import (
    checker,
    drawing,
    generators,
    grader,
    hints,
    model,
    paper,
    presets,
    prompting,
    questions,
    solver,
    storyboard,
)

ENGINE = Engine(
    kind="snake",
    title=translatable("Snake"),
    summary="Steer a snake to each food in order, or into a pose.",
    shapes=(model.Snake, model.Solution),
    generators=generators.GENERATORS,
    preset=presets.preset,
    read=model.read,
    view=model.view,
    solver_options=solver.SolverOptions,
    solve=solver.solve,
    explain=solver.explain,
    audit=checker.audit,
    check=checker.check,
    key=checker.key,
    hints={"move": hints.next_move},
    grade=grader.grade,
    grader_version=grader.VERSION,
    measure_names=("length", "states", "detour", "buried"),
    fingerprint=model.fingerprint,
    fingerprint_version=1,
    draw=drawing.draw,
    draw_solved=storyboard.draw_solved,
    animate=storyboard.animate,
    on_paper=paper.on_paper,
    example=paper.example,
    prompting=prompting.PROMPTING,
    rules=questions.rules,
    questions=questions.QUESTIONS,
)
