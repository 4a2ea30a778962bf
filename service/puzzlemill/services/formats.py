"""The export formats, described so that a form can be built for each."""

from dataclasses import dataclass
from typing import Any, get_args

from puzzlemill.core.results import result
from puzzlemill.export.book import form as book_form
from puzzlemill.export.formats import FORMATS, Purpose
from puzzlemill.export.options import WriterOptions, question_names
from puzzlemill.export.printing import MAX_PUZZLES


@result
@dataclass(frozen=True)
class FormatSummary:
    name: str
    title: str
    about: str
    purpose: Purpose
    options: dict[str, dict[str, Any]]
    """The JSON Schema of each option that it takes."""
    keeps_retired: bool
    """Whether retired puzzles are written, and marked so, or left out."""
    largest_download: int
    """The most puzzles that one download holds."""


def list_formats() -> list[FormatSummary]:
    """Those of one purpose stand together."""
    schemas = _option_schemas()
    return [
        FormatSummary(
            name=format.name,
            title=format.title,
            about=format.about,
            purpose=format.purpose,
            options={name: schemas[name] for name in format.options},
            keeps_retired=format.keeps_retired,
            largest_download=format.largest_download,
        )
        for purpose in get_args(Purpose)
        for format in FORMATS.values()
        if format.purpose == purpose
    ]


def describe_book() -> FormatSummary:
    options = book_form.option_schemas()
    return FormatSummary(
        name=book_form.NAME,
        title="Book",
        about="A PDF for a printer to bind, with contents, worked examples and answers.",
        purpose="Print",
        options=options | {"lang": _option_schemas()["lang"]},
        keeps_retired=False,
        largest_download=MAX_PUZZLES,
    )


def _option_schemas() -> dict[str, dict[str, Any]]:
    """Each stands alone, with no `$ref`, and lists its choices where it has any."""
    whole = WriterOptions.model_json_schema()
    schemas: dict[str, dict[str, Any]] = whole["properties"]
    for name, schema in schemas.items():
        if reference := schema.pop("$ref", None):
            schemas[name] = whole["$defs"][reference.rpartition("/")[2]] | schema
    schemas["question"]["enum"] = [*question_names(), None]
    return schemas
