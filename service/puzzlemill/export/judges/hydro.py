"""Problems in the form that Hydro's own export has, and its import reads."""

import json
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from puzzlemill.core.problem import lines
from puzzlemill.export.context import AddPuzzle, ExportContext
from puzzlemill.export.judges.packages import MEGABYTES, SECONDS, Package, gathering
from puzzlemill.export.judges.statement import LANGUAGES, in_markdown

_PYTHON = "py.py3"
_CHECKER = f"checker.{_PYTHON}"
"""Hydro ignores the checker's `lang`, and takes the language from the end of the file's name."""
_DEFAULT_TOTAL_SECONDS = 60
"""Hydro's judge refuses a problem whose tests' time limits add up to more."""


def writer(export: ExportContext, folder: Path) -> AbstractContextManager[AddPuzzle]:
    return gathering(export, folder, partial(_write, export))


def _write(export: ExportContext, package: Package) -> None:
    problem, sample = package.problem, package.sample()
    tests = package.write_tests("testdata")
    # Hydro has one title for all languages, and shows blocks with these names side by side.
    title = problem.titles.get(export.language, problem.titles["en"])
    samples = f"\n```input1\n{sample.input}```\n\n```output1\n{sample.answer}```\n"
    package.write(
        {
            "problem.yaml": lines(
                f"pid: {problem.name}",
                f"title: {json.dumps(title, ensure_ascii=False)}",
                "tag: [Puzzlemill]",
            ),
            **{f"problem_{each}.md": in_markdown(problem, each) + samples for each in LANGUAGES},
            "testdata/config.yaml": _config(tests),
            "testdata/validator.py": package.validator(if_valid=0),
            f"testdata/{_CHECKER}": package.checker(),
            "std/accepted.py": package.accepted_solution(),
            "std/wrong.py": package.wrong_solution(),
        }
    )
    if len(tests) * SECONDS > _DEFAULT_TOTAL_SECONDS:
        export.warnings.append(
            f"The problem {problem.name} has {len(tests):,} tests, which is more than Hydro judges "
            f"by default. Export fewer puzzles, or set its judge's total_time_limit to "
            f"{len(tests) * SECONDS} and testcases_max to {len(tests)}, or more."
        )


def _config(tests: list[str]) -> str:
    return lines(
        "type: default",
        f"time: {SECONDS}s",
        f"memory: {MEGABYTES}m",
        "checker_type: kattis",
        f"checker: {{file: {_CHECKER}, lang: {_PYTHON}}}",
        f"validator: {{file: validator.py, lang: {_PYTHON}}}",
        "subtasks:",
        "  - id: 1",
        "    score: 100",
        "    type: sum",
        "    cases:",
        *(f"      - {{input: {name}.in, output: {name}.ans}}" for name in tests),
    )
