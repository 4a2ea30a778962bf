"""The options that settle how a word list's file is read. Each ends all guessing about one thing.

They decide which list a file gives. A recipe names that list by its hash, so it needs none of
them: a model's JSON form leaves out those that are not set.
"""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from puzzlemill.core.decoding import read_encoding
from puzzlemill.core.params import Options

NONE = "none"
"""As a column or a separator, it says that the file has none."""

SEPARATOR_NAMES = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "bar": "|",
    "pipe": "|",
    "colon": ":",
    "space": " ",
    "newline": "\n",
    NONE: "",
}


def _as_text(value: object) -> object:
    return str(value) if isinstance(value, int) else value


def _optional(description: str) -> Any:
    return Field(None, description=description, exclude_if=lambda value: value is None)


_Text = Annotated[str, Field(min_length=1, max_length=200)]
_NameOrNumber = Annotated[_Text, BeforeValidator(_as_text, json_schema_input_type=_Text | int)]


class ReadingOptions(Options):
    word_column: _NameOrNumber | None = _optional(
        "The word list's column of answers: a heading or key, or a number from 1."
    )
    clue_column: _NameOrNumber | None = _optional("The word list's column of clues, or none.")
    score_column: _NameOrNumber | None = _optional("The word list's column of scores, or none.")
    header: bool | None = _optional("Whether the word list's first row names its columns.")
    separator: _Text | None = _optional(
        "What separates the word list's columns: any text, or tab, space, newline or none."
    )
    sheet: _NameOrNumber | None = _optional(
        "The word list's sheet in a workbook: a name, or a number from 1."
    )
    encoding: Annotated[_Text, AfterValidator(read_encoding)] | None = _optional(
        "The word list's encoding, such as cp1254 or big5."
    )

    @staticmethod
    def among(options: Options) -> "ReadingOptions":
        """Those of another model's options that say how a list is read."""
        values = {name: getattr(options, name, None) for name in ReadingOptions.model_fields}
        return ReadingOptions.model_validate(values)

    @property
    def separator_text(self) -> str | None:
        """The separator's own characters, where the user gave its name."""
        if self.separator is None:
            return None
        return SEPARATOR_NAMES.get(self.separator.lower(), self.separator.replace("\\t", "\t"))
