"""Mazes: find a route from the start to the goal."""

from puzzlemill.core.catalogues import translatable
from puzzlemill.core.engine import AnyEngine, Engine
from puzzlemill.core.prompting import Prompting
from puzzlemill.engines.maze import (
    bulk,
    checker,
    drawing,
    form,
    generators,
    grader,
    hints,
    mark_scheme,
    measures,
    model,
    paper,
    presets,
    problems,
    prompting,
    questions,
    reading,
    solver,
    styles,
)
from puzzlemill.engines.maze.graph import checker as graph_checker
from puzzlemill.engines.maze.graph import drawing as graph_drawing
from puzzlemill.engines.maze.graph import fingerprint as graph_fingerprint
from puzzlemill.engines.maze.graph import grader as graph_grader
from puzzlemill.engines.maze.graph import measures as graph_measures
from puzzlemill.engines.maze.graph import prompting as graph_prompting
from puzzlemill.engines.maze.graph import questions as graph_questions
from puzzlemill.engines.maze.graph import solver as graph_solver
from puzzlemill.engines.maze.graph.model import AnyMaze
from puzzlemill.engines.maze.styles import by_style

ENGINE: AnyEngine = Engine(
    kind="maze",
    title=translatable("Maze"),
    summary="Find a route from the start to the goal.",
    shapes=(AnyMaze, model.Solution),
    generators=tuple(map(bulk.with_bulk, generators.GENERATORS)),
    preset=presets.preset,
    read=styles.read,
    read_text=reading.read_text,
    view=styles.view,
    solver_options=solver.SolverOptions,
    solve=by_style(solver.solve, graph_solver.solve),
    explain=by_style(solver.explain, graph_solver.explain),
    audit=by_style(checker.audit, graph_checker.audit),
    check=by_style(checker.check, graph_checker.check),
    key=checker.key,
    hints={"move": by_style(hints.next_move_on_squares, hints.next_move_on_a_graph)},
    mark_scheme=by_style(mark_scheme.on_squares, mark_scheme.on_graphs),
    grade=by_style(grader.grade, graph_grader.grade),
    grader_version=grader.VERSION,
    measures=by_style(measures.measures, graph_measures.measures),
    form=form.form,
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
    fingerprint=by_style(model.fingerprint, graph_fingerprint.fingerprint),
    fingerprint_version=1,
    draw=by_style(drawing.draw, graph_drawing.draw),
    describe=by_style(drawing.describe, graph_drawing.describe),
    draw_solved=by_style(drawing.draw_solved, graph_drawing.draw_solved),
    animate=by_style(drawing.animate, graph_drawing.animate),
    on_paper=paper.on_paper,
    example=paper.example,
    prompting=Prompting(
        by_style(prompting.prompt, graph_prompting.prompt),
        by_style(prompting.find_answer, graph_prompting.find_answer),
        by_style(prompting.progress, graph_prompting.progress),
    ),
    rules=by_style(questions.rules, graph_questions.rules),
    questions={
        name: by_style(ask, graph_questions.QUESTIONS[name])
        for name, ask in questions.QUESTIONS.items()
    },
    as_problem=problems.as_problem,
)
