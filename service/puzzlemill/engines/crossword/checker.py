"""The rules of a crossword, applied by reading its grid. Nothing here searches.

It walks the surface for itself, so that it would catch a mistake in the slots that the generators
and the solver share.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import regex

from puzzlemill.core.catalogues import translatable
from puzzlemill.core.documents import parse_json
from puzzlemill.core.engine import Verdict
from puzzlemill.core.errors import InputError
from puzzlemill.core.language import Language
from puzzlemill.core.reasons import Reason
from puzzlemill.core.surface import DIRECTIONS as SIDES
from puzzlemill.core.surface import Cell, Surface
from puzzlemill.core.text import NAMED_AT_MOST
from puzzlemill.engines.crossword.model import (
    BLOCK,
    DIRECTIONS,
    Crossword,
    Placement,
    Solution,
    letters_at,
    name_of,
)
from puzzlemill.engines.crossword.newspaper.checker import style_faults
from puzzlemill.words.spelling import Spelling, means, typing_of

FormsByCell: TypeAlias = Mapping[Cell, set[str]]

_CLUE_NAME = regex.compile(r"0*([0-9]{1,9})(A|ACROSS|D|DOWN)")
_ANSWER_FORM = 'An answer is a JSON object of entries, such as {"1 across": "CAT"}.'


def audit(crossword: Crossword, solution: Any) -> str | None:
    if fault := next(faults(crossword), None) or next(style_faults(crossword), None):
        return fault
    if solution.get("status") != "solved":
        return "The solution's status is not solved."
    if not isinstance(solution.get("unique", ""), bool | None):
        return "The solution does not say whether the fill is unique."
    return None


def faults(crossword: Crossword) -> Iterator[str]:
    """Every way in which a crossword is not valid."""
    surface, placements = Surface.of(crossword), crossword["placements"]
    lettered = {
        (row, col)
        for row, letters in enumerate(crossword["grid"])
        for col, letter in enumerate(letters)
        if letter != BLOCK
    }
    unclaimed = set()
    for way, direction in enumerate(DIRECTIONS):
        runs = list(_runs(surface, lettered, way))
        unclaimed |= {(direction, run) for run in runs if len(run) > 1}
        if ring := lettered.difference(*runs):
            yield f"The run {direction} through {list(min(ring))} closes on itself."
    starts = sorted({(each["row"], each["col"]) for each in placements})
    numbers = {start: number for number, start in enumerate(starts, 1)}
    for each in placements:
        start, claim = (each["row"], each["col"]), (each["direction"], tuple(each["cells"]))
        if claim not in unclaimed or start != each["cells"][0]:
            yield f"{name_of(each)} is not a whole run of letters, or shares its run."
        elif each["word"] != "".join(letters_at(crossword, each["cells"])):
            yield f"{name_of(each)} is not the word that its cells spell."
        elif each["number"] != numbers[start]:
            yield f"{name_of(each)} should have the number {numbers[start]}."
        unclaimed.discard(claim)
    for direction, run in sorted(unclaimed):
        yield f"The run {direction} from {list(run[0])} is not a placement."
    for cell in sorted(lettered.difference(*(each["cells"] for each in placements))):
        yield f"The letter at {list(cell)} is in no placement."
    for word, times in Counter(
        [each["word"] for each in placements] + crossword["unplaced"]
    ).items():
        if times > 1:
            yield f"{word} appears {times} times."
    if not crossword.get("islands") and (apart := _cut_off(surface, lettered)):
        yield f"The letter at {list(min(apart))} is not connected to the first."
    for cell in sorted(set(crossword["given"]) - lettered):
        yield f"The given cell {list(cell)} has no letter."
    if "given_per_word" in crossword:
        given = set(crossword["given"])
        for each in placements:
            due = min(crossword["given_per_word"], len(each["cells"]) - 1)
            if (shown := len(given.intersection(each["cells"]))) != due:
                yield f"{name_of(each)} shows {shown} of its letters, not {due}."


def check(crossword: Crossword, solution: Solution, answer: object) -> Verdict:
    placements = {name_of(each): each for each in crossword["placements"]}
    guesses = _read_guesses(answer)
    forms = forms_by_cell(crossword)
    marks = {
        name: is_right(guesses.get(name, ""), each, forms) for name, each in placements.items()
    }
    if not all(marks.values()) and _is_another_fill(crossword, guesses):
        marks = dict.fromkeys(marks, True)
    missed = [name for name, right in marks.items() if not right]
    groups = {
        translatable("Wrong: {entries}."): [name for name in missed if name in guesses],
        translatable("Missing: {entries}."): [name for name in missed if name not in guesses],
        translatable("Not in this puzzle: {entries}."): [
            name for name in guesses if name not in marks
        ],
    }
    mistakes = {sentence: names for sentence, names in groups.items() if names}

    def reason(language: Language) -> str:
        right = len(marks) - len(missed)
        return language.sentences(
            language.gettext("Entries right: {right} of {all}.", right=right, all=len(marks)),
            *(
                language.gettext(sentence, entries=_some_entries(names, language))
                for sentence, names in mistakes.items()
            ),
        )

    return Verdict(not mistakes, Reason(reason), marks=marks)


def key(crossword: Crossword, solution: Solution) -> dict[str, str]:
    return {name_of(each): each["word"] for each in crossword["placements"]}


def _some_entries(names: list[str], language: Language) -> str:
    """The first few of names such as "1 across", and how many more there are."""
    wordings = {"across": translatable("{number} across"), "down": translatable("{number} down")}
    entries = language.listed(
        language.gettext(wordings[direction], number=number)
        for number, direction in map(str.split, names[:NAMED_AT_MOST])
    )
    if (more := len(names) - NAMED_AT_MOST) > 0:
        return language.gettext("{entries} and {count:,} more", entries=entries, count=more)
    return entries


def forms_by_cell(crossword: Crossword) -> FormsByCell:
    """Each cell's letter, as the grid has it and as each word through it spells it."""
    forms: dict[Cell, set[str]] = {}
    for each in crossword["placements"]:
        spelt = typing_of(each["word"], each["answer"]).cells(each["answer"])
        for letters in (letters_at(crossword, each["cells"]), spelt):
            if len(letters) == len(each["cells"]):
                for (row, col), letter in zip(each["cells"], letters, strict=True):
                    forms.setdefault((row, col), set()).add(letter)
    return forms


def is_right(guess: str, placement: Placement, forms: FormsByCell) -> bool:
    """A player who fills a grid writes the É of CAFÉ into the word that crosses it too."""
    word, answer, cells = placement["word"], placement["answer"], placement["cells"]
    letters = typing_of(word, answer).cells(guess)
    return means(guess, word, answer) or (
        len(letters) == len(cells)
        and all(
            letter in forms[row, col] for letter, (row, col) in zip(letters, cells, strict=True)
        )
    )


def _runs(surface: Surface, lettered: set[Cell], way: int) -> Iterator[tuple[Cell, ...]]:
    for first in lettered:
        if surface.step(first, way ^ 2) not in lettered:
            run = [first]
            while (cell := surface.step(run[-1], way)) and cell in lettered:
                run.append(cell)
            yield tuple(run)


def _cut_off(surface: Surface, lettered: set[Cell]) -> set[Cell]:
    reached = sorted(lettered)[:1]
    apart = lettered.difference(reached)
    for cell in reached:
        for side in SIDES:
            if (beyond := surface.step(cell, side)) and beyond in apart:
                apart.remove(beyond)
                reached.append(beyond)
    return apart


def read_entries(answer: object, form: str) -> Iterator[tuple[str, object]]:
    """Each entry of an answer, under its usual name. `1A` and `1-Across` will do for "1 across".

    `form` is the sentence by which an error says how an answer is written.
    """
    if isinstance(answer, str):
        try:
            answer = parse_json(answer, "The answer")
        except InputError as error:
            raise InputError(f"{error} {form}") from None
    if not isinstance(answer, Mapping):
        raise InputError(form)
    for label, guess in answer.items():
        if not (found := _CLUE_NAME.fullmatch(Spelling().word(str(label)))):
            raise InputError(f"{label!r:.40} is not an entry with a word. {form}")
        yield f"{found[1]} {'across' if found[2].startswith('A') else 'down'}", guess


def _read_guesses(answer: object) -> dict[str, str]:
    """What the player wrote for each entry that is not blank."""
    guesses: dict[str, str] = {}
    for name, guess in read_entries(answer, _ANSWER_FORM):
        if not isinstance(guess, str | None):
            raise InputError(f"{name!r} is not an entry with a word. {_ANSWER_FORM}")
        if name in guesses:
            raise InputError(f"The answer has {name} twice.")
        if guess and not guess.isspace():
            guesses[name] = guess
    return guesses


def _is_another_fill(crossword: Crossword, guesses: Mapping[str, str]) -> bool:
    """Whether the words that have no clues were fitted in differently, but by the rules."""
    grid = {(row, col): crossword["grid"][row][col] for row, col in crossword["given"]}
    bank = [each for each in crossword["placements"] if not each["clue"]]
    for slot in crossword["placements"]:
        guess = guesses.get(name_of(slot), "")
        options = [slot] if slot["clue"] else bank
        meant = next((each for each in options if means(guess, each["word"], each["answer"])), None)
        if meant is None or len(meant["cells"]) != len(slot["cells"]):
            return False
        options.remove(meant)
        for cell, letter in zip(slot["cells"], letters_at(crossword, meant["cells"]), strict=True):
            if grid.setdefault(cell, letter) != letter:
                return False
    return True
