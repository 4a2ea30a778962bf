"""The parameters of `newspaper`, and the requests that it refuses before searching."""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Any

from pydantic import Field, PlainSerializer, PlainValidator, ValidationInfo, WithJsonSchema

from puzzlemill.core.errors import InputError, attributed_to
from puzzlemill.core.messages import with_options
from puzzlemill.core.params import sources_of
from puzzlemill.core.text import counted
from puzzlemill.core.warnings import warn
from puzzlemill.engines.crossword.lexicon import MAX_LENGTH, Lexicon
from puzzlemill.engines.crossword.model import with_clue
from puzzlemill.engines.crossword.newspaper.forms import Answers, answer_stems, related_pairs
from puzzlemill.engines.crossword.newspaper.rules import SHORTEST, USUAL_SIDE, Style, counts_for
from puzzlemill.engines.crossword.newspaper.search import Search
from puzzlemill.engines.crossword.params import MAX_DENSE_SIDE, DenseParams, Words, chosen
from puzzlemill.engines.crossword.pattern import Plan, plan_of
from puzzlemill.engines.crossword.slots import Slot, length_fault
from puzzlemill.words.bundled import bundled_with
from puzzlemill.words.finding import ListOptions, find_list
from puzzlemill.words.options import ReadingOptions
from puzzlemill.words.word_list import Entry, WordList

_USUAL_EFFORT = 20_000


def _find_theme(value: object, info: ValidationInfo) -> WordList | None:
    """The theme is spelt as the list is, or their letters would not cross.

    The options that say how to read a file are the list's or, if that is bundled, the theme's.
    """
    if value is None or "words" not in info.data:
        return None
    words = info.data["words"]
    reading = ReadingOptions.names() if bundled_with(words.digest) else {}
    options = ListOptions(**{name: info.data.get(name) for name in reading}, **vars(words.spelling))
    with attributed_to("theme"):
        return find_list(value, sources_of(info), options)


_Theme = Annotated[
    WordList | None,
    PlainValidator(_find_theme),
    PlainSerializer(lambda words: words and words.digest, return_type=str | None),
    WithJsonSchema({"type": ["string", "array", "object", "null"]}),
]


class NewspaperParams(DenseParams):
    rows: int = chosen(
        USUAL_SIDE, "Height in cells. By default the width, or 15.", ge=1, le=MAX_DENSE_SIDE
    )
    cols: int = chosen(
        USUAL_SIDE, "Width in cells. By default the height, or 15.", ge=1, le=MAX_DENSE_SIDE
    )
    words: Words = Field(
        "general", validate_default=True, description=DenseParams.model_fields["words"].description
    )
    style: Style | None = Field(
        None, description="The rules of the pattern to draw if none is given. By default american."
    )
    effort: int = Field(
        _USUAL_EFFORT,
        ge=1,
        le=1_000_000,
        description="How long to search, in steps of about a millisecond.",
    )
    theme: _Theme = Field(
        None, description="A word list whose words all appear, with their own clues."
    )

    @cached_property
    def theme_entries(self) -> Sequence[Entry]:
        """A theme word with no clue of its own takes the list's."""
        if not self.theme:
            return []
        clues = {entry.spelt: entry.clue for entry in self.words.entries}
        return [
            with_clue(each, each.clue or clues.get(each.spelt, "")) for each in self.theme.entries
        ]

    @cached_property
    def lexicon(self) -> Lexicon:
        return _lexicon_of(self.words, self.min_score, tuple(self.theme_entries))

    @cached_property
    def plan(self) -> Plan | None:
        """As for `dense`, but a word that the pattern spells out may have its clue in the theme."""
        if not self.pattern:
            return None
        with attributed_to("pattern"):
            plan = plan_of(self.board, self.pattern, self.words, self.min_score)
        themed = {entry.spelt for entry in self.theme_entries}
        slots = [*plan.slots, *(slot for slot, entry in plan.written_in if entry.spelt in themed)]
        return Plan(
            slots, plan.given, [each for each in plan.written_in if each[1].spelt not in themed]
        )

    def clues_of(self, entry: Entry) -> list[str]:
        return [entry.clue] if entry in self.theme_entries else self.words.clues_of(entry)

    def chosen_defaults(self) -> dict[str, Any]:
        given = {name: getattr(self, name) for name in self.model_fields_set}
        if self.pattern:
            return {**self._pattern_size(self.pattern, given), "style": None}
        side = given.get("rows", self.cols)
        return {"style": self.style or "american", "rows": side, "cols": given.get("cols", side)}

    def refuse_if_hopeless(self) -> None:
        self._refuse_hopeless_theme()
        super().refuse_if_hopeless()
        if self.plan:
            self._refuse_unclued([entry for _, entry in self.plan.written_in], "pattern")
        elif self.style:
            self._refuse_short_list(self.style)

    def warn(self, given: Collection[str]) -> None:
        """The theme is the user's own choice, so its faults stop nothing."""
        answers = [(entry.word, entry.answer) for entry in self.theme_entries]
        for one, other in related_pairs(answer_stems(*each) for each in answers):
            warn(f"The theme's {answers[one][0]} and {answers[other][0]} are forms of one word.")
        indexed = Answers(answers)
        for entry in self.theme_entries:
            for word, _ in map(answers.__getitem__, indexed.given_away_by(entry.clue)):
                warn(f"In the theme, the clue of {entry.word} gives away {word}.")

    def _stuck_slot(self, plan: Plan) -> Slot | None:
        return Search(self.lexicon, plan.slots, plan.given).stuck

    def _refuse_unclued(self, entries: Sequence[Entry], field: str) -> None:
        for entry in entries:
            if not entry.clue and _has_clues(self.words):
                advice = with_options("Give it one in the list of {theme}.")
                raise InputError(f"{entry.word}, in the {field}, has no clue. " + advice, field)

    def _refuse_short_list(self, style: Style) -> None:
        counts = counts_for(style, self.board)
        lengths = [n for n in self.lexicon.by_length if not length_fault(n, self.board)]
        count = sum(self.lexicon.count(n) for n in lengths if n >= counts.long_length)
        if count < counts.long_words:
            raise InputError(
                f"This grid needs {counts.long_words} words of {counts.long_length} letters or "
                f"more, and the list has {count}. Give a larger list, or a smaller grid.",
                "words",
            )

    def _refuse_hopeless_theme(self) -> None:
        entries = self.theme_entries
        letters = sum(entry.length for entry in entries)
        if letters > self.board.size:
            raise InputError(
                f"The theme has {counted(len(entries), 'word')} of {letters} letters, too many for "
                f"{self.rows} by {self.cols} cells. Keep a few, or use "
                + with_options("{generator} to place them all.", generator="freeform"),
                "theme",
            )
        for entry in entries:
            if obstacle := self._obstacle(entry):
                raise InputError(f"The theme's {entry.word} cannot be placed: " + obstacle, "theme")
        self._refuse_unclued(entries, "theme")

    def _obstacle(self, entry: Entry) -> str | None:
        if self.plan:
            rivals = [each for each in self.theme_entries if each.length == entry.length]
            slots = sum(len(slot.cells) == entry.length for slot in self.plan.slots)
            if rivals.index(entry) >= slots:
                return f"the pattern has {counted(slots, 'slot')} of {entry.length} letters."
        elif not SHORTEST <= entry.length <= MAX_LENGTH:
            return f"a word has from {SHORTEST} to {MAX_LENGTH} letters."
        elif fault := length_fault(entry.length, self.board):
            return f"{fault}. " + with_options("Raise {cols}.")
        strangers = [cell for cell in entry.cells if cell not in _letters_of(self.words)]
        if strangers and self.style == "american":
            return f"no word of the list has its {strangers[0]} to cross it with. " + with_options(
                "Respell it or, for an accent, use {fold_accents}."
            )
        return None


@lru_cache(maxsize=2)
def _lexicon_of(words: WordList, min_score: int, theme: tuple[Entry, ...]) -> Lexicon:
    themed, needs_clue = {entry.spelt for entry in theme}, _has_clues(words)
    entries = (
        entry
        for entry in words.entries
        if entry.score >= min_score and (entry.clue or not needs_clue) and entry.spelt not in themed
    )
    return Lexicon([*entries, *theme])


@lru_cache(maxsize=2)
def _has_clues(words: WordList) -> bool:
    return any(entry.clue for entry in words.entries)


@lru_cache(maxsize=2)
def _letters_of(words: WordList) -> frozenset[str]:
    return frozenset(" ".join(entry.spelt for entry in words.entries).split(" "))
