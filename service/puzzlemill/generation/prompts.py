"""Putting a puzzle to a language model, and scoring whatever the model replies."""

import re
import unicodedata

import msgspec

from puzzlemill.core.engine import Verdict
from puzzlemill.core.errors import InputError
from puzzlemill.core.language import Language
from puzzlemill.core.prompting import CLOSING_TAG, OPENING_TAG, code_block
from puzzlemill.generation.answer_limits import longest_answer
from puzzlemill.generation.checked import CheckedPuzzle

MOST_FOR_A_WRONG_ANSWER = 0.95

# Without tags, an answer is sought this far from the end of a reply, beyond its own length.
_CLOSING_REMARKS = 20_000
_TAG = re.compile(f"({OPENING_TAG})|{CLOSING_TAG}", re.IGNORECASE)
_CODE_BLOCK = re.compile(r"```[a-z]*+\r?\n(.*)```", re.DOTALL)


def prompt_of(checked: CheckedPuzzle, language: Language) -> str:
    """A kind with no `prompting` is stated by its rules and its drawing in characters."""
    if prompting := checked.engine.prompting:
        paragraphs = prompting.prompt(checked.puzzle, language)
    else:
        paragraphs = [*checked.rules(language), code_block(checked.scene(False, language).sketch)]
    closing = language.gettext(
        "End your reply with the answer between {opening} and {closing}.",
        opening=OPENING_TAG,
        closing=CLOSING_TAG,
    )
    return "\n\n".join([*paragraphs, closing])


def answer_of(checked: CheckedPuzzle) -> str:
    key = checked.key()
    return key if isinstance(key, str) else msgspec.json.encode(key).decode()


def score(checked: CheckedPuzzle, reply: str) -> float:
    """1 for any right answer, less for part of one, and 0 if the reply has none."""
    puzzle, prompting = checked.puzzle, checked.engine.prompting
    text = _answering_part(reply, longest_answer(checked.record) + _CLOSING_REMARKS)
    with checked.running():
        as_written = _credit(checked, text)
        if as_written == 1 or prompting is None:
            return as_written
        return max(as_written, _credit(checked, prompting.find_answer(puzzle, _plain(text))))


def _answering_part(reply: str, longest: int) -> str:
    """What the last pair of tags holds, or else the end of the reply, out of any code block."""
    start, end, opened = 0, len(reply), None
    for tag in _TAG.finditer(reply):
        if tag[1]:
            opened = tag.end()
        elif opened is not None:
            start, end, opened = opened, tag.start(), None
    # A reply that was cut off in the middle of a character may hold half of a surrogate pair.
    part = reply[max(start, end - longest) : end].encode(errors="replace").decode().strip()
    return fenced[1].strip() if (fenced := _CODE_BLOCK.fullmatch(part)) else part


def _plain(text: str) -> str:
    """Full-width letters and punctuation become ASCII. Each is done alone, in linear time."""
    return re.sub(r"[！-～\u3000\xa0]", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)


def _credit(checked: CheckedPuzzle, answer: object) -> float:
    try:
        verdict = checked.check(answer)
    except InputError:
        return 0.0
    if verdict:
        return 1.0
    progress = checked.engine.prompting and checked.engine.prompting.progress
    share = progress(checked.puzzle, answer) if progress else _share_of_marks(verdict)
    return float(min(max(share, 0), MOST_FOR_A_WRONG_ANSWER))


def _share_of_marks(verdict: Verdict) -> float:
    return sum(verdict.marks.values()) / max(1, len(verdict.marks))
