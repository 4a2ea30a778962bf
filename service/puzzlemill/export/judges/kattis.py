"""Kattis problem packages, in the version of the format that is named `legacy`."""

from contextlib import AbstractContextManager
from pathlib import Path
from uuid import UUID

from puzzlemill.core.problem import lines
from puzzlemill.core.standalone.programs import ACCEPTED
from puzzlemill.export.context import AddPuzzle, ExportContext
from puzzlemill.export.judges.packages import MEGABYTES, SECONDS, Package, gathering
from puzzlemill.export.judges.statement import SHARED, in_latex

# The statement's web page is made by plasTeX, which needs no font and runs no Lua.
_SET_UP_CHINESE = "\\ifplastex\\else\\input{chinese}\\fi\n"


def writer(export: ExportContext, folder: Path) -> AbstractContextManager[AddPuzzle]:
    return gathering(export, folder, _write)


def _write(package: Package) -> None:
    problem, sample = package.problem, package.sample()
    package.write_tests("data/secret")
    package.write(
        {
            "problem.yaml": lines(
                f"uuid: {UUID(package.digest[:32], version=4)}",
                "source: Puzzlemill",
                "validation: custom",
                "limits:",
                f"  memory: {MEGABYTES}",
            ),
            ".timelimit": lines(SECONDS),
            "problem_statement/problem.en.tex": in_latex(problem, "en"),
            "problem_statement/problem.zh.tex": _SET_UP_CHINESE + in_latex(problem, "zh"),
            "problem_statement/chinese.tex": (SHARED / "chinese.tex").read_text("utf-8"),
            "data/sample/1.in": sample.input,
            "data/sample/1.ans": sample.answer,
            "input_validators/validator.py": package.validator(if_valid=ACCEPTED),
            "output_validators/checker/checker.py": package.checker(),
            "submissions/accepted/accepted.py": package.accepted_solution(),
            "submissions/wrong_answer/wrong.py": package.wrong_solution(),
        }
    )
