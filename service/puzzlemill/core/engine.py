"""The interface of an engine: everything that the rest of Puzzlemill knows about a kind of puzzle.

Its parts change at different rates. A generator is frozen once released, since seeds depend on it.
The solver and grader may improve. The checker only applies the rules, and shares no search code
with either, so that it can catch their mistakes.

Puzzles and solutions are plain JSON values. One from outside passes through `read` first, because
kernels check no bounds.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import UnionType
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from puzzlemill.core.errors import InputError, unknown
from puzzlemill.core.form import Form
from puzzlemill.core.hints import Hint, HintRequest
from puzzlemill.core.language import Language
from puzzlemill.core.paper import OnPaper, Wording
from puzzlemill.core.params import Options, Params
from puzzlemill.core.plain_crossword import PlainCrossword
from puzzlemill.core.problem import Posed
from puzzlemill.core.prompting import Prompting
from puzzlemill.core.question import Question
from puzzlemill.core.record import Difficulty, Grade
from puzzlemill.core.results import result
from puzzlemill.core.scene import Scene
from puzzlemill.core.stream import Stream
from puzzlemill.core.surface import SURFACES, SurfaceName

_Params = TypeVar("_Params", bound=Params)
_Options = TypeVar("_Options", bound=Options)
_Puzzle = TypeVar("_Puzzle")
_View = TypeVar("_View")
_Solution = TypeVar("_Solution")


@result
@dataclass(frozen=True)
class Verdict:
    """The checker's judgement of a player's answer. It is truthy when the answer is right."""

    correct: bool
    reason: str
    """Where the answer goes wrong, or what is right about it. It never gives the key away."""
    shortest: bool | None = None
    """For a right route, whether none is shorter. None where that is not known."""
    marks: Mapping[str, bool] = field(default_factory=dict)
    """For an answer in parts, which of them are right."""

    def __bool__(self) -> bool:
        return self.correct


class Omission(NamedTuple):
    """A word of the user's that a puzzle lacks. A job counts the puzzles that lack each."""

    word: str
    reason: str
    """A clause that follows "left out:", such as "it has only one letter"."""
    advice: str
    """What to change to have the word placed, as a message that may name options."""


class Finished(NamedTuple):
    """A puzzle that has passed its check, with what each of the engine's functions gives for it."""

    puzzle: Any
    """It is only ever encoded, so a part of it may be JSON already, as `msgspec.Raw`."""
    solution: Any
    grade: Grade
    measures: Mapping[str, int]
    fingerprint: bytes


Bulk: TypeAlias = Callable[[Sequence[int]], Iterable[Finished] | None]
"""Makes the puzzles of many seeds at once. It gives None if one of them fails its check."""


@dataclass(frozen=True)
class Generator(Generic[_Params, _Puzzle]):
    """A function from parameters and a seed to a puzzle. A released version never changes."""

    name: str
    version: int
    params: type[_Params]
    generate: Callable[[_Params, Stream], _Puzzle]
    """Retries as needed from the same random stream. Raises `NoPuzzleError` if it gives up."""
    patience: Callable[[_Params], int]
    """How many rejected attempts in a row end a job short. Use fewer where attempts are slow."""
    examples: Sequence[Mapping[str, Any]]
    """Small parameter sets that together run every kernel. See `examples_on_surfaces`."""
    surfaces: Sequence[SurfaceName] = SURFACES
    solving: Mapping[str, Any] = field(default_factory=dict)
    """The solver's options for the stored solution."""
    omissions: Callable[[_Params, _Puzzle], Sequence[Omission]] | None = None
    """The words that one of its puzzles leaves out, where it may leave any out."""
    bulk: Callable[[_Params], Bulk | None] = lambda params: None
    """A quicker way to the very same puzzles, for parameters that have one."""

    def examples_on_surfaces(self) -> list[dict[str, Any]]:
        """Each example on each of `surfaces`, or only on the one that it names."""
        return [
            {**example, "surface": surface}
            for example in self.examples
            for surface in self.surfaces
            if example.get("surface", surface) == surface
        ]


@dataclass(frozen=True, kw_only=True)
class Engine(Generic[_Puzzle, _View, _Solution, _Options]):
    kind: str
    title: str | tuple[str, str]
    """A message in the catalogues, or a plug-in's English and Chinese. Read it by `title_in`."""
    summary: str
    shapes: tuple[type[_Puzzle] | UnionType, type[_Solution]]
    """The types of a puzzle, which may be a union, and of a solution, for their JSON Schema."""
    generators: Sequence[Generator[Any, _Puzzle]]
    """The first is the default."""
    preset: Callable[[Difficulty, Mapping[str, Any]], Mapping[str, Any]]
    """The generator and parameters for a difficulty. Those that the user gave override them."""
    form: Callable[[], Form] = Form
    """How the page offers its generators, parameters and measures."""

    read: Callable[[object], _Puzzle]
    """Validate untrusted JSON as a puzzle safe to solve, check and draw, or raise `InputError`."""
    read_text: Callable[[str, _Options], _Puzzle] | None = None
    """Parse a puzzle that a user typed, if the kind has a text format."""
    view: Callable[[_Puzzle], _View]
    """The part of a puzzle that a player sees. It must not reveal the answer."""

    solver_options: type[_Options]
    solve: Callable[[_Puzzle, _Options], _Solution]
    explain: Callable[[_Puzzle, _Solution], str]
    """Why a solution's status is not `solved`, in a sentence."""

    audit: Callable[[_Puzzle, Any], str | None]
    """What is wrong with a puzzle and its stored solution (any JSON object), if anything is."""
    check: Callable[[_Puzzle, _Solution, object], Verdict]
    """Mark a player's answer. Raises `InputError` if it is malformed, rather than wrong."""
    key: Callable[[_Puzzle, _Solution], object]
    """The answer key: a right answer that `check` accepts."""
    hints: Mapping[str, Callable[[_Puzzle, _Solution, HintRequest], Hint]] = field(
        default_factory=dict
    )
    """Hint givers by type. A shared set's page offers the types move, letter and word."""
    mark_scheme: Callable[[_Puzzle, _Solution], Mapping[str, Any]] | None = None
    """What the page's copy of `check` needs beside the view, to mark with no server.

    Only bundled kinds have such a copy. Raises `NoQuestionError` if the page has no board for it.
    """

    grade: Callable[[_Puzzle, _Solution], Grade]
    grader_version: int
    """Must be raised when the stored solution or grade of any puzzle changes."""
    measures: Callable[[_Puzzle, _Solution], Mapping[str, int]] = lambda puzzle, solution: {}
    """Whole numbers to select by, beside the grade's metrics. They stay out of the record."""
    measure_names: Sequence[str] | None = None
    """The name of every metric and measure. By default they are found by making some puzzles."""
    fingerprint: Callable[[_Puzzle], bytes]
    """Equal for puzzles that a player would call the same, such as mirror images."""
    fingerprint_version: int

    draw: Callable[[_View, Language], Scene]
    describe: Callable[[_View, Language], str] | None = None
    """The `alt` of `draw`'s scene, where that can be had for much less than drawing costs."""
    draw_solved: Callable[[_Puzzle, _Solution, Language], Scene]
    animate: Callable[[_Puzzle, _Solution, Language], Scene] | None = None
    on_paper: Callable[[_Puzzle, _Solution, Wording], OnPaper] | None = None
    """What is printed, if that is not simply `draw`, `draw_solved` and `rules`."""
    example: Callable[[_Puzzle, Language], Mapping[str, Any]] | None = None
    """The generator and parameters of a tiny puzzle like this one, for a book to show solved.

    By default they are the first of the `examples` of the puzzle's own generator.
    """

    rules: Callable[[_View, Language], Sequence[str]]
    """In short paragraphs, which a booklet states once for all the puzzles that share them."""
    questions: Mapping[str, Callable[[_Puzzle, _Solution, Language], Question]]
    """Question makers by type, the preferred first. Each raises `NoQuestionError` if unfair."""
    prompting: Prompting[_Puzzle] | None = None
    """How it is put to a language model, if not simply by its rules and its sketch."""
    reclue: Callable[[_Puzzle, Mapping[str, str]], tuple[_Puzzle, Mapping[str, str]]] | None = None
    """A copy with new clues for some words, and the clues that were used."""
    as_ipuz: Callable[[_Puzzle, Language], Mapping[str, Any]] | None = None
    as_plain_crossword: Callable[[_Puzzle, Language], PlainCrossword] | None = None
    """For formats that hold only a grid of letters and its clues, such as .puz."""
    as_problem: Callable[[_Puzzle, _Solution], Posed] | None = None
    """The puzzle as a case of an online judge's problem. It may raise `NoProblemError`."""

    def title_in(self, language: Language) -> str:
        title = self.title
        return language.gettext(title) if isinstance(title, str) else language(*title)

    def generator(
        self, name: str | None = None, version: int | None = None
    ) -> Generator[Any, _Puzzle]:
        """A generator by name and version: by default the first, at its newest."""
        name = self.generators[0].name if name is None else name
        versions = {each.version: each for each in self.generators if each.name == name}
        if not versions:
            raise unknown(f"{self.kind} generator", name, self.generator_names, "generator")
        if version is not None and version not in versions:
            raise InputError(
                f"This release has no version {version} of the {self.kind} generator {name}. "
                f"Its newest is {max(versions)}.",
                "generator_version",
            )
        return versions[max(versions) if version is None else version]

    @property
    def generator_names(self) -> list[str]:
        return list(dict.fromkeys(each.name for each in self.generators))


AnyEngine: TypeAlias = Engine[Any, Any, Any, Any]
