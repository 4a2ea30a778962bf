"""A crossword for a language model, and the entries in the model's reply."""

import re
from collections import defaultdict
from collections.abc import Iterator

from puzzlemill.core.direction import LEFT_TO_RIGHT_MARK, without_marks
from puzzlemill.core.language import Language
from puzzlemill.core.prompting import Prompting, code_block
from puzzlemill.engines.crossword import drawing
from puzzlemill.engines.crossword.model import BLOCK, Crossword, Placement, name_of, view
from puzzlemill.engines.crossword.questions import rules
from puzzlemill.engines.crossword.sketch import gates_of, sketch
from puzzlemill.words.spelling import typing_of

_EXAMPLE = '{"1 across": "…", "2 down": "…"}'

_PADDING = r"""[ \t"'*_`]{0,8}+"""
_MENTION = re.compile(
    rf"""
    (?<![0-9])(?P<number>[0-9]{{1,5}})
    (?:[ _-]?(?P<direction>across|down|a|d)(?![a-z]))?
    {_PADDING}(?:\([^)\n]{{0,200}}\){_PADDING})?
    (?:[:=|.)–—→]|->?|(?(direction)(?:is\b)?|(?!)))
    | (?<![a-z])(?P<heading>across|down)
      (?:{_PADDING}(?::|$)|(?=[ _-]?[0-9]{{1,5}}{_PADDING}:))
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
"""An entry's name before its word ("1 across:", "1A -", "1."), or a direction before such names."""
_BREAK = re.compile(r"""[:=|"“”(){}\[\]*`,;.–—→]| -+>? """)
_LONGEST_LINE = 1000


def prompt(crossword: Crossword, language: Language) -> list[str]:
    shown = view(crossword)
    grid = code_block(sketch(shown, {}, gates_of(shown), BLOCK)).replace(LEFT_TO_RIGHT_MARK, "")
    legend = language.gettext(
        "Fill in this crossword. In the grid, # is a block, _ is a square to fill, a number marks "
        "a square where a word starts, and any letter in a square is given."
    )
    clues = [
        f"{name_of(clue)}: {' '.join(drawing.clue_text(clue, shown['writing']).split())}"
        for clue in shown["clues"]
    ]
    word_banks = [
        "\n".join([listing.title, *(" ".join(item) for item in listing.items)])
        for listing in drawing.word_bank(shown, language)
    ]
    form = language.gettext("The answer is a JSON object, such as {example}.", example=_EXAMPLE)
    paragraphs = [legend, *rules(shown, language), grid, "\n".join(clues), *word_banks]
    return [*map(without_marks, paragraphs), form]


def find_answer(crossword: Crossword, text: str) -> dict[str, str]:
    """For each entry, the last word offered that has the right length."""
    offered: dict[str, list[str]] = defaultdict(list)
    for name, line in _mentions(text):
        offered[name] += [piece.strip(" \t\r'_") for piece in _BREAK.split(line)][::-1]
    found = {
        name_of(each): _last_fit(each, offered[name_of(each)]) for each in crossword["placements"]
    }
    return {name: word for name, word in found.items() if word}


def _mentions(text: str) -> Iterator[tuple[str, str]]:
    """Each entry that is named, with what follows on its line before the next."""
    mentions, heading = list(_MENTION.finditer(text)), None
    for mention, following in zip(mentions, [*mentions[1:], None], strict=False):
        heading = mention["heading"] or heading
        if mention["number"] and (direction := mention["direction"] or heading):
            end = min(following.start() if following else len(text), mention.end() + _LONGEST_LINE)
            name = f"{int(mention['number'])} {'across' if direction[0] in 'aA' else 'down'}"
            yield name, text[mention.end() : end].partition("\n")[0]


def _last_fit(placement: Placement, words: list[str]) -> str | None:
    """A word may be written as the grid has it, OEUF, or as people spell it, œuf."""
    typing = typing_of(placement["word"], placement["answer"])
    lengths = len(placement["cells"]), len(typing.cells(placement["answer"]))
    return next((word for word in words[::-1] if len(typing.cells(word)) in lengths), None)


PROMPTING = Prompting(prompt, find_answer)
