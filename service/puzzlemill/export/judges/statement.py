"""A problem's statement, in Markdown or LaTeX.

Statements are Markdown files of paragraphs, `##` headings, lists, code and `$formulas$`. In them,
`{{name}}` is one of the problem's limits, or else the file `name.LANGUAGE.md`, which lies beside
the statement or among those here that all problems share.
"""

import re
from pathlib import Path
from typing import Any

from puzzlemill.core.problem import Problem
from puzzlemill.core.standalone.programs import MOST_CASES
from puzzlemill.core.standalone.reading import MOST_OUTPUT_BYTES

LANGUAGES = ("en", "zh")
SHARED = Path(__file__).with_name("statements")

_LATEX_MARKS = {
    "heading_open": r"\section*{",
    "heading_close": "}\n\n",
    "paragraph_close": "\n\n",
    "bullet_list_open": "\\begin{itemize}\n",
    "bullet_list_close": "\\end{itemize}\n\n",
    "list_item_open": r"\item ",
    "softbreak": "\n",
}
_LATEX_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
)


def in_markdown(problem: Problem[Any], language: str) -> str:
    limits = {
        "most_cases": MOST_CASES,
        "most_output_bytes": MOST_OUTPUT_BYTES,
        "most_work": problem.most_work,
        **problem.limits,
    }

    def expanded(name: str) -> str:
        if name in limits:
            return f"{limits[name]:,}".replace(",", r"\,")
        own = problem.statements / f"{name}.{language}.md"
        text = (own if own.is_file() else SHARED / own.name).read_text("utf-8").strip()
        return re.sub(r"\{\{(\w+)\}\}", lambda found: expanded(found[1]), text)

    return expanded(problem.name) + "\n"


def in_latex(problem: Problem[Any], language: str) -> str:
    # Imported here so that other commands do not spend time loading it.
    from markdown_it import MarkdownIt

    parts = [f"\\problemname{{{problem.titles[language].translate(_LATEX_ESCAPES)}}}\n\n"]
    parser = MarkdownIt("zero").enable(["heading", "list", "backticks", "newline"])
    for block in parser.parse(in_markdown(problem, language)):
        for token in block.children or [block]:
            if token.type == "code_inline":
                parts.append(f"\\texttt{{{token.content.translate(_LATEX_ESCAPES)}}}")
            elif token.type == "text":
                parts.append(_escaped_outside_formulas(token.content))
            else:
                parts.append(_LATEX_MARKS.get(token.type, ""))
    return "".join(parts).rstrip() + "\n"


def _escaped_outside_formulas(text: str) -> str:
    pieces = text.split("$")
    pieces[::2] = [prose.translate(_LATEX_ESCAPES) for prose in pieces[::2]]
    return "$".join(pieces)
