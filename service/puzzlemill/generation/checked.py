"""A record that its engine has read and checked, ready to be drawn, asked about and marked."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

from puzzlemill.core.catalogues import translatable
from puzzlemill.core.engine import Verdict
from puzzlemill.core.errors import InputError, reported_as_damage, unknown
from puzzlemill.core.hints import Hint, HintRequest
from puzzlemill.core.kernel import compiled_when_hot, interpreted
from puzzlemill.core.language import ENGLISH, Language
from puzzlemill.core.paper import OnPaper, Wording
from puzzlemill.core.question import Choice, NoQuestionError, Number, Question
from puzzlemill.core.reasons import Reason, worded
from puzzlemill.core.record import Record
from puzzlemill.core.scene import Scene
from puzzlemill.engines import engine_for
from puzzlemill.generation.answer_limits import longest_answer, require_markable
from puzzlemill.generation.measurements import Measurements, measure

# Up to about this many cells, plain Python has finished before numba could have loaded.
_SMALL = 10_000

MAX_SHOWN_SIDE = 200
"""Beyond this, a picture's cells cannot be told apart on a page or in a quiz."""

_NUMBER_REASONS = {
    True: translatable("The answer is {number}."),
    False: translatable("The answer is not {number}."),
}
_CHOICE_REASONS = {
    True: translatable("The answer is choice {number}."),
    False: translatable("The answer is not choice {number}."),
}


class CheckedPuzzle:
    def __init__(self, record: Record, one_of_many: bool = False) -> None:
        """A small puzzle is checked without compiling, unless it is `one_of_many`."""
        self.record = record
        self.engine = engine_for(record["kind"])
        rows, cols = (record["puzzle"].get(side) for side in ("rows", "cols"))
        is_small = isinstance(rows, int) and isinstance(cols, int) and rows * cols <= _SMALL
        self._is_interpreted = is_small and not one_of_many
        self.corrected_clues: dict[str, str] = {}
        """The corrections that apply to this puzzle."""

    @cached_property
    def puzzle(self) -> Any:
        """Read and checked, so that no wrong key is ever shown, with its stored corrections."""
        with self.running(), reported_as_damage(self.record["id"]):
            puzzle = self.engine.read(self.record["puzzle"])
            if fault := self.engine.audit(puzzle, self.record["solution"]):
                raise InputError(fault)
        return self._corrected(puzzle, self.record.get("corrected_clues", {}))

    @property
    def is_showable(self) -> bool:
        return bool(max(self.puzzle["rows"], self.puzzle["cols"]) <= MAX_SHOWN_SIDE)

    @property
    def view(self) -> Any:
        with self._parts() as (puzzle, _):
            return self.engine.view(puzzle)

    def title_in(self, language: Language) -> str:
        """Its kind and difficulty."""
        difficulty = language.difficulty(self.record["grade"]["difficulty"])
        return f"{self.engine.title_in(language)} · {difficulty}"

    def rules(self, language: Language = ENGLISH) -> Sequence[str]:
        with self._parts():
            return self.engine.rules(self.view, language)

    def correct_clues(self, corrections: Mapping[str, str]) -> None:
        """Use these clues, keyed by answer, in every picture and question from now on."""
        if corrections:
            self.puzzle = self._corrected(self.puzzle, corrections)

    def measurements(self) -> Measurements:
        with self._parts():
            return measure(self.record, self.engine)

    def scene(self, solved: bool = False, language: Language = ENGLISH) -> Scene:
        with self._parts() as (puzzle, solution):
            if solved:
                return self.engine.draw_solved(puzzle, solution, language)
            return self.engine.draw(self.view, language)

    def description(self, language: Language) -> str:
        """The unsolved picture in a sentence."""
        if self.engine.describe is None:
            return self.scene(language=language).alt
        with self._parts():
            return self.engine.describe(self.view, language)

    def on_paper(self, wording: Wording) -> OnPaper:
        with self._parts() as (puzzle, solution):
            if self.engine.on_paper:
                return self.engine.on_paper(puzzle, solution, wording)
        rules = self.rules(wording.language)
        plain, solved = (
            replace(scene, caption="") if scene.caption in rules else scene
            for scene in (self.scene(False, wording.language), self.scene(True, wording.language))
        )
        return OnPaper(puzzle=plain, answer=solved, rules=rules)

    def animation(self, language: Language = ENGLISH) -> Scene:
        if self.engine.animate is None:
            raise InputError(f"A {self.engine.kind} has no animation.")
        with self._parts() as (puzzle, solution):
            return self.engine.animate(puzzle, solution, language)

    def question(self, name: str | None, language: Language = ENGLISH) -> tuple[str, Question]:
        """The question of that type or, with None, the first that the puzzle can make."""
        refusal = NoQuestionError(f"A {self.engine.kind} has no {name or 'such'} question.")
        with self._parts() as (puzzle, solution):
            for offered, make in self.engine.questions.items():
                if name in (None, offered):
                    try:
                        return offered, make(puzzle, solution, language)
                    except NoQuestionError as error:
                        refusal = error
        raise refusal

    def check(
        self, answer: object, question: str | None = None, language: Language | None = None
    ) -> Verdict:
        """With a `language`, the reason is worded for a player, and otherwise for a program."""
        verdict = self._verdict(answer, question)
        return replace(verdict, reason=worded(verdict.reason, language))

    def _verdict(self, answer: object, question: str | None) -> Verdict:
        require_markable(answer, longest_answer(self.record))
        if question is not None and question not in self.engine.questions:
            raise unknown(
                f"{self.engine.kind} question", question, self.engine.questions, "question"
            )
        try:
            key = self.question(question)[1].key if question else None
        except NoQuestionError as error:
            raise InputError(
                f"This puzzle has no {question} question. {error}", "question"
            ) from None
        if isinstance(key, Number | Choice):
            return _mark_number_or_choice(key, answer)
        with self._parts() as (puzzle, solution):
            return self.engine.check(puzzle, solution, answer)

    @contextmanager
    def running(self) -> Iterator[None]:
        """A block in which the engine's kernels are compiled only if that is worth the wait."""
        with interpreted(self._is_interpreted), compiled_when_hot():
            yield

    def key(self) -> object:
        with self._parts() as (puzzle, solution):
            return self.engine.key(puzzle, solution)

    def hint(self, request: HintRequest) -> Hint:
        require_markable(request.answer, longest_answer(self.record))
        if not self.engine.hints:
            raise InputError(f"A {self.engine.kind} puzzle has no hints.", "type")
        if request.type not in self.engine.hints:
            raise unknown(f"{self.engine.kind} hint", request.type, self.engine.hints, "type")
        with self._parts() as (puzzle, solution):
            return self.engine.hints[request.type](puzzle, solution, request)

    def _corrected(self, puzzle: Any, corrections: Mapping[str, str]) -> Any:
        reclue = self.engine.reclue
        if not (corrections and reclue):
            return puzzle
        puzzle, applied = reclue(puzzle, corrections)
        # An earlier correction is dropped if a new one, however it spells the word, replaces it.
        standing = {
            answer: clue
            for answer, clue in self.corrected_clues.items()
            if reclue(puzzle, {answer: clue})[0] == puzzle and answer not in applied
        }
        self.corrected_clues = dict(sorted({**standing, **applied}.items()))
        return puzzle

    @contextmanager
    def _parts(self) -> Iterator[tuple[Any, Any]]:
        with self.running():
            yield self.puzzle, self.record["solution"]


def _mark_number_or_choice(key: Number | Choice, answer: object) -> Verdict:
    given = _normalised(str(answer))
    if isinstance(key, Number):
        if not re.fullmatch(r"[0-9]{1,18}", given):
            raise InputError("The answer to this question is a whole number.")
        return _stated(_NUMBER_REASONS, int(given), int(given) == key.value)
    for number, option in enumerate(key.options, 1):
        if given in (str(number), _normalised(option)):
            return _stated(_CHOICE_REASONS, number, number == key.right)
    raise InputError(f"The answer is a choice, or its number from 1 to {len(key.options)}.")


def _stated(sentences: Mapping[bool, str], number: int, is_right: bool) -> Verdict:
    sentence = sentences[is_right]
    return Verdict(is_right, Reason(lambda language: language.gettext(sentence, number=number)))


def _normalised(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).upper().split())
