"""Parameters. Each is declared once, in a pydantic model with its limits and description.

The command line, batch files, Python and HTTP all take their parameters from those models.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from puzzlemill.core.errors import InputError, unknown
from puzzlemill.core.messages import joined, named
from puzzlemill.core.sources import Attachment, Sources
from puzzlemill.core.stream import SEED_LIMIT
from puzzlemill.core.surface import MAX_SIDE, Surface, SurfaceName

# In place of pydantic's own sentences, which speak of strings, integers and parsing.
_PLAINER = {
    **dict.fromkeys(("int_parsing", "int_from_float", "int_type"), "should be a whole number"),
    "int_parsing_size": "has too many digits",
    "string_too_long": "should have at most {max_length} characters",
}

Rows = Annotated[int, Field(ge=1, le=MAX_SIDE, description="Height in cells.")]
Cols = Annotated[int, Field(ge=1, le=MAX_SIDE, description="Width in cells.")]


def _has_all_its_digits(seed: object) -> object:
    if isinstance(seed, str):
        return seed.removeprefix("'")  # Spreadsheets mark a number kept as text in this way.
    if isinstance(seed, float) and seed >= 1e15:
        raise ValueError("so large a float may have lost digits, so give an integer or text")
    return seed


Seed = Annotated[int, Field(ge=0, lt=SEED_LIMIT), BeforeValidator(_has_all_its_digits)]


def _without_separators(count: object) -> object:
    if isinstance(count, str) and re.fullmatch(r"\d{1,3}(,\d{3})+", count):
        return count.replace(",", "")
    if isinstance(count, str) and re.fullmatch(r"\d{1,3}(\.\d{3})+", count):
        raise ValueError("write it with no point, which might be a decimal one")
    return count


IN_THOUSANDS = BeforeValidator(_without_separators)
"""For a number that people may write as 10,000."""


class Options(BaseModel):
    """Named values from a user. Validators raise `InputError`, and read through `sources_of`."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def names(cls) -> dict[str, FieldInfo]:
        """The fields, under the names that users write."""
        return {field.alias or name: field for name, field in cls.model_fields.items()}

    @classmethod
    def schemas(cls) -> dict[str, dict[str, Any]]:
        """The JSON Schema of each field."""
        schemas: dict[str, dict[str, Any]] = cls.model_json_schema()["properties"]
        return schemas

    @classmethod
    def take(cls, given: dict[str, Any]) -> Self:
        """Parse the values that are this model's, and remove them from `given`."""
        return cls.parse(
            {name: given.pop(name) for name in cls.names() if name in given}, Sources()
        )

    @classmethod
    def parse(cls, given: Mapping[str, Any], sources: Sources, what: str = "parameter") -> Self:
        for name in given:
            if name not in cls.names():
                raise unknown(what, name, cls.names(), name)
        try:
            return cls.model_validate(dict(given), context=sources)
        except ValidationError as error:
            raise refusal(error.errors()) from None

    @field_validator("*")
    @classmethod
    def _is_encodable(cls, value: Any) -> Any:
        if isinstance(value, str) and value != value.encode(errors="replace").decode():
            raise ValueError("it is not valid Unicode text")
        return value

    @model_validator(mode="before")
    @classmethod
    def _true_is_no_number(cls, given: Any) -> Any:
        for name, value in given.items():
            field = cls.names().get(name)
            if isinstance(value, bool) and field and field.annotation not in (bool, bool | None):
                raise InputError(named(name) + f" cannot be {str(value).lower()}.", name)
        return given


class Params(Options):
    """A generator's parameters. Their JSON form is the recipe's, and must parse back to itself."""

    rows: Rows
    cols: Cols
    surface: SurfaceName = Field("plane", description="How the grid's edges are glued.")

    @cached_property
    def board(self) -> Surface:
        return Surface(self.surface, self.rows, self.cols)

    @model_validator(mode="after")
    def _has_a_board(self) -> Self:
        _ = self.board
        return self

    def warn(self, given: Collection[str]) -> None:
        """Warn of whatever a user who gave these parameters might not expect."""

    def harder_with(self) -> tuple[str, ...]:
        """The parameters that make a puzzle harder as they grow, for advice to name."""
        return "rows", "cols"

    def attachments(self) -> list[Attachment]:
        values = (getattr(self, name) for name in type(self).model_fields)
        return [value for value in values if isinstance(value, Attachment)]


def sources_of(info: ValidationInfo) -> Sources:
    """The sources that a validator may read."""
    return info.context if isinstance(info.context, Sources) else Sources()


def refusal(faults: Sequence[ErrorDetails]) -> InputError:
    """Pydantic's validation errors as one `InputError`, with the first error's field."""
    place, cause = faults[0]["loc"], faults[0].get("ctx", {}).get("error")
    # A validator of the whole model has no location, so the field comes from the error it raised.
    field = str(place[0]) if place else getattr(cause, "field", None)
    return InputError(joined(" ", map(_explain, faults)), field)


def _explain(error: ErrorDetails) -> str:
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, InputError):
        return cause.message
    path = [str(part) for part in error["loc"]]
    name = joined(".", [*map(named, path[:1]), *path[1:]])
    if error["type"] == "missing":
        return name + " is required."
    if error["type"] == "extra_forbidden":
        return f"There is no parameter {str(name)!r}."
    plainer = _PLAINER.get(error["type"], "").format_map(error.get("ctx", {}))
    problem = str(cause or plainer or error["msg"]).removeprefix("Input ").rstrip(".")
    return name + f": {problem} (got {error['input']!r:.60})." if name else f"{problem}."
