"""The rules of a newspaper's style, applied to a crossword that is otherwise valid.

Like the main checker it reads the placements and walks the surface for itself, and shares no
geometry with the code that draws patterns.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import groupby

from puzzlemill.core.surface import DIRECTIONS, Cell, Surface
from puzzlemill.engines.crossword.model import Crossword, Placement, name_of
from puzzlemill.engines.crossword.newspaper.forms import Answers, answer_stems, related_pairs
from puzzlemill.engines.crossword.newspaper.rules import SHORTEST, Style, counts_for

_MOST_UNCROSSED_IN_A_ROW = 2


def style_faults(crossword: Crossword) -> Iterator[str]:
    """Every way in which a crossword breaks the rules of the style that it claims, if any."""
    style = crossword.get("style")
    if style is None:
        return
    yield from _word_faults(crossword)
    if style != "custom":
        uses = Counter(cell for each in crossword["placements"] for cell in each["cells"])
        yield from _count_faults(crossword, style, uses.keys())
        yield from _symmetry_faults(crossword, uses.keys())
        yield from (_american_faults if style == "american" else _british_faults)(crossword, uses)


def _word_faults(crossword: Crossword) -> Iterator[str]:
    """The theme's words, and those given in full, are the user's, so two of them may clash."""
    placements, theme = crossword["placements"], crossword.get("theme", [])
    for word in sorted(set(theme) - {each["word"] for each in placements}):
        yield f"The theme's {word} is not in the grid."
    given = set(crossword["given"])
    own = {each["word"] for each in placements if given.issuperset(each["cells"])}.union(theme)
    filled_in = [each for each in placements if each["word"] not in own]
    if any(each["clue"] for each in filled_in):
        yield from (f"{name_of(each)} has no clue." for each in placements if not each["clue"])
    words = [each["word"] for each in placements]
    for one, other in related_pairs(
        answer_stems(each["word"], each["answer"]) for each in placements
    ):
        if not own.issuperset([words[one], words[other]]):
            yield f"{words[one]} and {words[other]} are forms of one word."
    answers = Answers((each["word"], each["answer"]) for each in placements)
    for each in placements:
        for other in answers.given_away_by(each["clue"]):
            if words[other] != each["word"] and not own.issuperset([each["word"], words[other]]):
                yield f"The clue of {name_of(each)} gives away {words[other]}."
    clues = Counter(each["clue"] for each in placements)
    for each in filled_in:
        if each["clue"] and clues[each["clue"]] > 1:
            yield f"{name_of(each)} has the same clue as another word."


def _count_faults(crossword: Crossword, style: Style, lettered: Set[Cell]) -> Iterator[str]:
    surface, placements = Surface.of(crossword), crossword["placements"]
    counts = counts_for(style, surface)
    for each in placements:
        if len(each["cells"]) < SHORTEST:
            yield f"{name_of(each)} has fewer than {SHORTEST} letters."
    if len(placements) > counts.most_words:
        yield f"There are {len(placements)} words, over the limit of {counts.most_words}."
    if len(placements) < counts.fewest_words:
        yield f"There are {len(placements)} words, and {counts.fewest_words} are needed."
    if (blocks := surface.size - len(lettered)) > counts.most_blocks:
        yield f"There are {blocks} blocks, over the limit of {counts.most_blocks}."
    if sum(len(each["cells"]) >= counts.long_length for each in placements) < counts.long_words:
        yield f"Fewer than {counts.long_words} words have {counts.long_length} letters or more."


def _symmetry_faults(crossword: Crossword, lettered: Set[Cell]) -> Iterator[str]:
    def turned(cells: Sequence[Cell]) -> frozenset[Cell]:
        return frozenset(
            (crossword["rows"] - 1 - row, crossword["cols"] - 1 - col) for row, col in cells
        )

    if odd := turned(list(lettered)).difference(lettered):
        yield f"The block at {list(min(odd))} has no twin when the grid is turned half round."
    themed = [
        each for each in crossword["placements"] if each["word"] in crossword.get("theme", [])
    ]
    places = {frozenset(each["cells"]) for each in themed}
    lone = Counter(len(each["cells"]) for each in themed if turned(each["cells"]) not in places)
    for length in sorted(length for length, count in lone.items() if count > 1):
        yield f"The theme's words of {length} letters are not opposite each other."


def _american_faults(crossword: Crossword, uses: Counter[Cell]) -> Iterator[str]:
    for cell in sorted(cell for cell, count in uses.items() if count == 1):
        yield f"The letter at {list(cell)} is not crossed."
    surface = Surface.of(crossword)
    beside = {
        cell: [step for side in DIRECTIONS if (step := surface.step(cell, side)) and step in uses]
        for cell in uses
    }
    for neck in sorted(uses):
        # The search is outward from one neighbour, so it nearly always meets the others at once.
        reached, sought = beside[neck][:1], set(beside[neck][1:])
        seen = {neck, *reached}
        for cell in reached:
            fresh = [step for step in beside[cell] if step not in seen]
            seen.update(fresh)
            sought.difference_update(fresh)
            if not sought:
                break
            reached += fresh
        if sought:
            yield f"A part of the grid hangs on the rest by the one cell {list(neck)}."


def _british_faults(crossword: Crossword, uses: Counter[Cell]) -> Iterator[str]:
    placements: Sequence[Placement] = crossword["placements"]
    for direction, axis in (("across", 0), ("down", 1)):
        lines = (
            cell[axis]
            for each in placements
            if each["direction"] == direction
            for cell in each["cells"]
        )
        if len({line % 2 for line in lines}) > 1:
            yield f"The words {direction} are not on alternate lines, as in a lattice."
    for each in placements:
        crossed = [uses[cell] > 1 for cell in each["cells"]]
        if 2 * sum(crossed) < len(crossed):
            yield f"Less than half of {name_of(each)} is crossed."
        streaks = (len(list(run)) for is_crossed, run in groupby(crossed) if not is_crossed)
        if max(streaks, default=0) > _MOST_UNCROSSED_IN_A_ROW:
            yield f"{name_of(each)} has three uncrossed letters in a row."
