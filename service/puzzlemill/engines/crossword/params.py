"""The parameters that both generators share, chiefly the word list."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import (
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
)

from puzzlemill.core.params import Params, sources_of
from puzzlemill.core.sources import Sources
from puzzlemill.core.text import blaming
from puzzlemill.words.finding import SpellingOptions, find_list, is_hash
from puzzlemill.words.word_list import WordList


def _find_words(value: object, info: ValidationInfo) -> WordList:
    spelling = {name: info.data.get(name) for name in SpellingOptions.names()}
    with blaming("words"):
        return find_list(value, sources_of(info), SpellingOptions(**spelling))


Words = Annotated[
    WordList,
    PlainValidator(_find_words),
    PlainSerializer(lambda words: words.digest, return_type=str),
    WithJsonSchema({"type": ["string", "array", "object"]}),
]


def picked(draft: int, description: str, **limits: Any) -> Any:
    """A number that `picks` chooses when the user gives none. Until then it is `draft`."""
    return Field(default_factory=lambda: draft, description=description, **limits)


class CrosswordParams(SpellingOptions, Params):
    words: Words = Field(
        "everyday",
        validate_default=True,
        description="A word list: a file, a bundled list's name or a stored list's hash.",
    )
    unique: bool = Field(
        False, description="Keep only grids that their words fit in one way, for fill-in puzzles."
    )

    @classmethod
    def parse(cls, given: Mapping[str, Any], sources: Sources, what: str = "parameter") -> Self:
        """Read a draft, then read it again with every default that depends on others written in."""
        draft = super().parse(given, sources, what)
        settled = {**draft.values, **vars(draft.words.spelling), **draft.picks()}
        params = super().parse(settled, sources, what)
        params.refuse_if_hopeless()
        # Workers and replays name the list by its hash, and the user has been warned already.
        if not is_hash(given.get("words")):
            params.warn(draft.model_fields_set)
        return params

    @property
    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in type(self).model_fields}

    def picks(self) -> dict[str, Any]:
        """The values of whichever parameters the user left to be chosen."""
        raise NotImplementedError

    def refuse_if_hopeless(self) -> None:
        raise NotImplementedError

    def warn(self, given: set[str]) -> None:
        """Log whatever the user might not expect."""
