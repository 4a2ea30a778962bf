"""Text from a file whose encoding nobody has named.

Unicode announces itself. Windows-1252 and GB18030 do not, and most bytes are legal in both, so a
file is read in each, and a reading is believed only if few of its characters look out of place.
"""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress

from puzzlemill.core.errors import InputError
from puzzlemill.core.text import decode, unicode_encoding

_SAMPLE = 100_000
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
# A terminal's colours, and the fences round text that was copied from Markdown.
_WRAPPING = re.compile(r"\x1b\[[0-9;]*m|^```\w*$", re.MULTILINE)
_FOREIGN_RUN = re.compile(r"[^\x00-\x7f]+")
_QUOTES = "\xa0‘’“”„–—…•«»"
_SIGNS = _QUOTES + "\xad¿¡°·´€£¥¢©®™§±×÷½¼¾²³µºª"
_ACCENTED_LETTERS = re.compile("[À-ÖØ-ÞŠŒŽŸ]{1,3}|[À-ÖØ-ÞŠŒŽ]?[ß-öø-ÿšœž]{1,3}")
_WHOLE_WORDS = ("à", "À", "é", "É", "è", "È", "å", "ö", "ø", "ó", "í", "á", "çà")


def decode_text(data: bytes, name: str) -> str:
    """A file's text, with every kind of line end made `\\n`."""
    try:
        text = decode(data, name)
    except InputError as error:
        is_marked = unicode_encoding(data) != "utf-8-sig" or data.startswith(codecs.BOM_UTF8)
        readings = [] if is_marked else _legacy_readings(data.replace(b"\0", b""))
        if len(readings) > 1:
            raise InputError(
                f"{name} could be Windows-1252 or GB18030 text. Save the file as UTF-8."
            ) from None
        if not readings:
            raise error from None
        text = readings[0].replace("\r\n", "\n").replace("\r", "\n")
    if _CONTROL.search(text, 0, _SAMPLE) and len(_CONTROL.findall(text)) > len(text) // 100:
        raise InputError(f"{name} is not a text file.")
    return _WRAPPING.sub("", text) if "\x1b" in text or "```" in text else text


def _legacy_readings(data: bytes) -> list[str]:
    readings = []
    for encoding, is_likely in (("cp1252", _is_western), ("gb18030", _is_chinese)):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if _is_believable(text, is_likely):
                readings.append(text)
    return readings


def _is_believable(text: str, is_likely: Callable[[str, bool], bool]) -> bool:
    """Whether nine tenths of what is not ASCII is likely, given whether it touches a letter."""
    likely = seen = 0
    for run in _FOREIGN_RUN.finditer(text):
        beside = text[run.start() - 1 : run.start()] + text[run.end() : run.end() + 1]
        likely += len(run[0]) * is_likely(run[0], any(map(str.isalpha, beside)))
        seen += len(run[0])
        if seen > _SAMPLE:
            break
    return 10 * likely >= 9 * seen


def _is_western(run: str, in_word: bool) -> bool:
    if len(run) > 1 and run[0] in "ÂÃ":
        return False  # This is how UTF-8 looks in Windows-1252.
    letters = run.strip(_SIGNS)
    if not letters:
        return len(run) == 1 or not run.strip(_QUOTES)
    if not in_word:
        return letters in _WHOLE_WORDS and not run.strip(_QUOTES).strip(letters)
    return bool(_ACCENTED_LETTERS.fullmatch(letters))


def _is_chinese(run: str, in_word: bool) -> bool:
    # An accented letter and the next also make a character, but a lone or an outlying one.
    if in_word and run >= "\u4e00" and (len(run) == 1 or b"?" in run.encode("gb2312", "replace")):
        return False
    return 10 * sum(map(_is_common, run)) >= 9 * len(run)


def _is_common(char: str) -> bool:
    """Whether a character is everyday Chinese, punctuation, or a Latin letter with an accent."""
    if "\u4e00" <= char <= "\u9fff":
        simplified, traditional = char.encode("gb2312", "ignore"), char.encode("big5", "ignore")
        return bool(simplified) or b"\xa4" <= traditional < b"\xc7"
    return char < "\u0250" or "\u2000" <= char <= "\u303f" or "\uff00" <= char <= "\uffef"
