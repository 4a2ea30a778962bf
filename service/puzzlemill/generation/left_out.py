"""A job's account of the words that its puzzles lack: which, how often, why, and what to do."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from puzzlemill.core.messages import Packed, pack, unpack
from puzzlemill.core.results import MessageText, result
from puzzlemill.core.text import counted


@result
@dataclass(frozen=True)
class LeftOut:
    """The words that are left out for one reason."""

    reason: str
    advice: MessageText
    """What to change."""
    words: dict[str, int]
    """For each word, how many puzzles lack it."""


def tally(
    account: Sequence[LeftOut], omissions: Iterable[tuple[str, str, Packed]]
) -> list[LeftOut]:
    """The account with more omissions counted in. Each is a word, a reason and its advice."""
    groups = {(each.reason, each.advice): dict(each.words) for each in account}
    for word, reason, advice in omissions:
        words = groups.setdefault((reason, unpack(advice)), {})
        words[word] = words.get(word, 0) + 1
    return [LeftOut(*cause, dict(sorted(words.items()))) for cause, words in groups.items()]


def left_out_of(omissions: Iterable[tuple[str, str, str]]) -> list[LeftOut]:
    """The account of one puzzle."""
    return tally([], ((word, reason, pack(advice)) for word, reason, advice in omissions))


def as_warnings(account: Sequence[LeftOut], puzzles: int) -> Iterator[str]:
    """One sentence a reason, for the account of that many puzzles."""
    for each in account:
        counts = set(each.words.values())
        if puzzles == 1:
            which = f"Left out: {', '.join(each.words)}"
        elif counts == {puzzles}:
            which = f"Left out of all {counted(puzzles, 'puzzle')}: {', '.join(each.words)}"
        else:
            words = ", ".join(f"{word} ({count:,})" for word, count in each.words.items())
            which = f"Left out of some of the {counted(puzzles, 'puzzle')}: {words}"
        yield f"{which}. Why: {each.reason}. " + each.advice
