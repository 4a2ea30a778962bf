"""Finding what separates a word from its clue in a text file, and cutting each line into cells.

Words seldom hold punctuation and clues often do, so the separator is whatever comes first on most
lines. Where that would leave whole sentences as the words, the separator is a space.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from puzzlemill.core.messages import with_options
from puzzlemill.words.account import Account, excerpt
from puzzlemill.words.annotations import cut_dictionary_line
from puzzlemill.words.headings import role_of
from puzzlemill.words.options import NONE, SEPARATOR_NAMES
from puzzlemill.words.table import SAMPLE, Line, share, wordiness

DELIMITERS = ",;\t|"

# These separate a word from its clue once, and mean nothing more on the rest of the line.
_JOINTS = {
    "colon": r"[:：]",
    "full_width_comma": r"[，；]",
    "dash": r"(?<=\S) +[-–—]+ |[—=]+|–(?= )",
    "spaces": r"(?:(?<=\S)(?: {2,}|\u3000)|(?<=[\u4e00-\u9fff]) )(?=[^\s,;|:：，；=–—-])",
}
_USUAL = re.compile(
    "|".join([f"[{DELIMITERS}]", *(f"(?P<{name}>{joint})" for name, joint in _JOINTS.items())])
)
_QUOTED_WORD_OR_NUMBER = re.compile(r'\s*(?:"(?:[^"]|"")*"|\d+[.)]\s+)?')
BULLET = re.compile(r"\s*(?:\d{1,4}[.)、](?!\d)|[-*+•·](?=\s))\s*(?=\S)")
_SIGNS = regex.compile(r"""[[\p{P}\p{S}]--[\p{Ps}\p{Pe}\p{Pi}\p{Pf}"'._?!¿¡]]+""", regex.V1)
_USUAL_SIGNS = re.compile(rf"[{DELIMITERS}，；].*|[:：]|[—=]+|[-–]+")

_EASTERN = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}"
_CHANGE_OF_SCRIPT = regex.compile(
    rf"([\p{{Latin}}'’ .-]{{2,}}?)(?: +|(?<=\p{{Ll}}{{3}}))([(（]?[{_EASTERN}].*)"
)
_CHANGE_OF_CASE = regex.compile(
    r"((?:\P{Lu}+?|(?:[^\s\p{Ll}]{2,} ){0,2}[^\s\p{Ll}]{2,})) (\p{Lu}[\p{Ll} ].* .*)"
)
_WORD_THEN_CLUE = regex.compile(
    r"[^\W\d]\S* -?\d+"
    r"|(?:[^\s\p{Lu}]+|[^\s\p{Ll}]{2,}) \p{Lu}.*\p{Ll}.*"
    r"|\S+ \p{Lu}.* \p{Ll}\S*"
    r"|[^\s\p{Ll}]{2,} \p{Ll}.*"
    r"|\p{Latin}{2,} (?!\p{Latin})\p{L}{2}.*|(?:(?!\p{Latin})[\p{L}\p{M}])+ \p{Latin}{2}.*"
)
_WITHIN_WORDS = "-/&"
_OPENS_A_DEFINITION = re.compile(r"\S+ (?:an?|to) ")
_NEARLY_ALL = 0.8
_NAMES = {text: name for name, text in reversed(SEPARATOR_NAMES.items())}


class Cut(NamedTuple):
    lines: list[Line]
    delimiter: str = ""


def cut_at(lines: Sequence[str], separator: str) -> Cut:
    """Cut at a separator that is known, and at nothing else."""
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    if separator == "\n":
        texts = [line for _, line in numbered]
        places = range(0, len(texts), 2)
        return Cut([Line(numbered[place][0], texts[place : place + 2]) for place in places])
    if separator == " ":
        return Cut([Line(number, _unbulleted(line).split(None, 1)) for number, line in numbered])
    if separator and separator in list(DELIMITERS):
        return Cut(list(_as_csv(lines, separator)), separator)
    cut = [(number, line.split(separator) if separator else [line]) for number, line in numbered]
    return Cut([Line(number, _unquoted(cells)) for number, cells in cut], separator)


def cut_by_guess(lines: Sequence[str], sample: Sequence[str], account: Account) -> Cut:
    """Cut at the likeliest separator. `sample` is the first lines that are no comments."""
    plain = [_unbulleted(line).strip() for line in sample]
    if delimiter := next((each for each in DELIMITERS if _is_header(sample, each)), None):
        account.note("separator", title_of(delimiter))
        return Cut(list(_as_csv(lines, delimiter, is_mixed=True)), delimiter)
    usual = _usual_separator(sample)
    if usual != "\t" and share(map(cut_dictionary_line, plain)) > 0.5:
        account.note("separator", "each word's pronunciation or part of speech")
        return Cut(list(_cut_once(lines, is_dictionary=True)))
    if own := _own_separator(plain):
        account.note("separator", title_of(own), with_options("If not, give {separator}."))
        return cut_at(lines, own)
    if _is_word_then_definition_line(plain):
        advice = with_options("If each line is an answer, use {separator}.", separator=NONE)
        account.note("separator", "a line break, with each clue below its word", advice)
        return cut_at(lines, "\n")
    if _is_space_separated(plain):
        advice = with_options("If each line is one answer, use {separator}.", separator=NONE)
        account.note("separator", "the space after each word", advice)
        return Cut(list(_cut_at_spaces(lines, plain)))
    if usual in _JOINTS:
        account.note("separator", usual.replace("_", " "))
        return Cut(list(_cut_once(lines)))
    advice = with_options("If a clue follows each word, use {separator}.", separator="space")
    if usual:
        account.note("separator", title_of(usual), advice if _opens_with_prose(plain) else "")
        return Cut(list(_as_csv(lines, usual, is_mixed=True)), usual)
    has_phrases = share(" " in line for line in plain) >= _NEARLY_ALL
    account.note("separator", "none, so each line is one answer", advice if has_phrases else "")
    return cut_at(lines, "")


def cards_in(line: str) -> tuple[str, list[str]] | None:
    """The separator and the cards of a one-line file such as Quizlet's `cat,pet;owl,bird`."""
    for signs, _ in Counter(_SIGNS.findall(line[:10_000])).most_common(5):
        cards = [card for card in line.split(signs) if card.strip()]
        joints = (_first_separator(card) or _SIGNS.search(card) for card in cards[:SAMPLE])
        found = {joint[0] if joint else "" for joint in joints}
        if len(cards) > 1 and len(found) == 1 and {signs, *found}.isdisjoint(["", *_WITHIN_WORDS]):
            return signs, cards
    return None


def title_of(separator: str) -> str:
    return _NAMES.get(separator) or excerpt(separator)


def _is_header(sample: Sequence[str], delimiter: str) -> bool:
    """Whether the first line is known headings with this delimiter, which most lines also have."""
    roles = {role_of(cell) for line in sample[:1] for cell in line[:1000].split(delimiter)}
    return roles >= {"word", "clue"} and share(delimiter in line for line in sample) > 0.5


def _usual_separator(sample: Sequence[str]) -> str:
    """The delimiter, or the name of the joint, that comes first on most lines."""
    found = [_first_separator(line) for line in sample]
    votes = Counter(match.lastgroup or match[0] for match in found if match)
    if votes.total() == 1 and len(sample) > 2 and found[0] and found[0].lastgroup:
        return ""  # Only a title has it, as in "Spelling: week 3".
    return max(votes, key=votes.__getitem__, default="")


def _first_separator(line: str) -> re.Match[str] | None:
    opening = _QUOTED_WORD_OR_NUMBER.match(line)
    start = opening.end() if opening and "\t" not in opening[0] else 0
    return _USUAL.search(line.rstrip(" "), start)


def _own_separator(sample: Sequence[str]) -> str | None:
    """Unusual signs, such as `///` or `->`, that follow the word on nearly every line."""
    votes = Counter(signs for line in sample for signs in set(_signs_after_word(line)))
    if len(sample) < 2 or not votes:
        return None
    signs, count = votes.most_common(1)[0]
    is_bare = len(signs) == 1 and share(f" {signs} " in line for line in sample) < 0.5
    if is_bare and share(map(_first_separator, sample)) >= _NEARLY_ALL:
        return None  # It is inside the words, as in a list of hyphenated ones with their clues.
    has_title = count == len(sample) - 1 > 1 and signs not in sample[0]
    return signs if has_title or count >= _NEARLY_ALL * len(sample) else None


def _signs_after_word(line: str) -> Iterator[str]:
    """The runs of signs that could end a line's word before any usual separator does."""
    usual = _first_separator(line)
    for run in _SIGNS.finditer(line, 0, 200):
        word, rest = line[: run.start()], line[run.end() :]
        if not word or not rest or len(word.split()) > 3:
            continue
        stands_apart = len(run[0]) > 1 or word[-1] == rest[0] == " "
        if usual is None:
            # A lone hyphen or slash is part of a word, unless a clue of several words follows.
            is_candidate = stands_apart or run[0] not in _WITHIN_WORDS or " " in rest
        elif run.start() < usual.start():
            is_candidate = usual[0] != "\t"
        else:
            is_next = not line[usual.start() : run.start()].strip() and usual[0] != "\t"
            is_candidate = is_next and stands_apart and not _USUAL_SIGNS.fullmatch(run[0])
        if is_candidate:
            yield run[0]


def _is_word_then_definition_line(sample: Sequence[str]) -> bool:
    words, clues = sample[::2], sample[1::2]
    return (
        len(words) == len(clues) > 1
        and not any(map(_first_separator, words))
        and wordiness(clues) > 2
        and share(len(a.split()) < len(b.split()) for a, b in zip(words, clues, strict=True)) == 1
        and wordiness(words) == 1
    )


def _is_space_separated(sample: Sequence[str]) -> bool:
    """Whether most lines hold a word and more before any other separator."""
    if not sample:
        return False
    found = [_first_separator(line) for line in sample]
    if share(match and match[0] == "\t" for match in found) > 0.5:
        return False
    heads = [
        line[: match.start()] if match else line for line, match in zip(sample, found, strict=True)
    ]
    if share(map(_CHANGE_OF_SCRIPT.fullmatch, heads)) > 0.5:
        return True
    is_delimited = share(found) >= _NEARLY_ALL
    if is_delimited and _opens_with_prose(sample):
        return share(map(_WORD_THEN_CLUE.fullmatch, heads)) >= _NEARLY_ALL
    if is_delimited or share(line.startswith('"') for line in sample) > 0.5:
        return False
    if share(map(_WORD_THEN_CLUE.fullmatch, heads)) > 0.5:
        return True
    # Definitions are long, and follow words that all differ. Sayings often open with a, in or the.
    firsts = {line.split()[0].lower() for line in sample}
    long_firsts = [word for word in firsts if len(word) > 2 and word != "the"]
    is_defining = share(map(_OPENS_A_DEFINITION.match, sample)) > 0.5
    is_long = wordiness(sample) > 4 and share(line[0].islower() for line in sample if line) > 0.5
    return (is_defining or is_long) and len(long_firsts) >= max(2, 0.9 * len(sample))


def _opens_with_prose(sample: Sequence[str]) -> bool:
    """Whether most lines have several words before a comma and a space, as sentences do."""
    return share(re.match(r"(?:[^\s,;|:]+ ){2,}[^\s,;|:]+, ", line) for line in sample) > 0.5


def _cut_at_spaces(lines: Sequence[str], sample: Sequence[str]) -> Iterator[Line]:
    """A change of script or case shows where an answer of several words ends."""
    has_capitalised_clues = share(map(_CHANGE_OF_CASE.fullmatch, sample)) > 0.5
    for number, line in enumerate(lines, 1):
        text = _unbulleted(line).strip()
        change = not text.isascii() and _CHANGE_OF_SCRIPT.fullmatch(text)
        change = change or (has_capitalised_clues and _CHANGE_OF_CASE.fullmatch(text))
        usual = _first_separator(text)
        if usual and (" " not in text[: usual.start()] or usual.end() == len(text)):
            yield Line(number, _cut_at_first(text))
        elif change and change[1].count(" ") < 3:
            yield Line(number, list(change.groups()))
        else:
            yield Line(number, _unquoted(text.split(None, 1)))


def _cut_once(lines: Sequence[str], is_dictionary: bool = False) -> Iterator[Line]:
    for number, line in enumerate(lines, 1):
        entry = is_dictionary and cut_dictionary_line(_unbulleted(line).strip())
        yield Line(number, entry or _unquoted(_cut_at_first(line)))


def _cut_at_first(line: str) -> list[str]:
    """A line in two at its own first separator, since people mix them."""
    cut = _first_separator(line)
    return [line[: cut.start()], line[cut.end() :]] if cut else [line]


def _as_csv(lines: Sequence[str], delimiter: str, is_mixed: bool = False) -> Iterator[Line]:
    """Read CSV, but take a line as it stands if its quotation marks break CSV's rules.

    With `is_mixed`, a line that lacks the delimiter is cut at any other separator.
    """
    padded = any(f'{delimiter} "' in line or line.startswith(' "') for line in lines[:SAMPLE])
    done = 0
    while done < len(lines):
        start, rest = done, (lines[index] + "\n" for index in range(done, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=padded)
        try:
            for cells in reader:
                is_uncut = is_mixed and cells == [lines[done]]
                yield Line(done + 1, _cut_at_first(lines[done]) if is_uncut else cells)
                done = start + reader.line_num
        except csv.Error:
            cell = rf'(?:^|[{delimiter}])( *"(?:[^"]|"")*" *(?=[{delimiter}]|$)|[^{delimiter}]*)'
            cells = re.findall(cell, lines[done])
            done += 1
            yield Line(done, _unquoted(cells))


def _unquoted(cells: list[str]) -> list[str]:
    return [
        whole[1].replace('""', '"')
        if '"' in cell and (whole := re.fullmatch(r'\s*"((?:[^"]|"")*)"\s*', cell))
        else cell
        for cell in cells
    ]


def _unbulleted(line: str) -> str:
    bullet = BULLET.match(line)
    return line[bullet.end() :] if bullet else line
