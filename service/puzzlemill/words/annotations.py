"""What dictionaries write beside a word: its pronunciation and its part of speech."""

import regex

_ABBREVIATED = "n|v|vt|vi|vb|a|ad|adj|adv|prep|conj|pron|num|art|int|interj|aux|abbr|det|phr|pl"
_IN_FULL = (
    "noun|verb|adjective|adverb|preposition|conjunction|pronoun|interjection|determiner|phrase"
)
_ANY = rf"(?i:{_ABBREVIATED}|{_IN_FULL}|m|f|nm|nf|名词|动词|形容词|副词)\.?"
_SEVERAL = rf"{_ANY}(?: ?[,/&] ?{_ANY})*"
_IN_BRACKETS = rf"[(（\[]{_SEVERAL}[)）\]]"
_PRONUNCIATION = r"(?:[英美] ?)?(?:[\[［][^\[\]\t]{1,60}[\]］]|(?<!/)/[^/\s][^/\t]{0,60}/(?!/))"
_NOTES = rf"(?:\s*(?:{_IN_BRACKETS}|{_PRONUNCIATION}))+"
_BEFORE_MEANING = rf"(?:(?:{_ABBREVIATED})\.|(?:{_IN_FULL})[.:])"

_DICTIONARY_LINE = regex.compile(
    r"(?P<word>[\p{L}][\p{L}\p{M}'’.-]*(?: [\p{L}\p{M}'’.-]+){0,3}?)"
    rf"(?:(?:\s|(?!/)){_NOTES}(?![,;|\w])[\s:：=–—-]*|{_NOTES}(?=\w+\.|\p{{Han}})"
    rf"| +(?={_BEFORE_MEANING}))(?P<meaning>\S.*)"
)
_ANNOTATED_WORD = regex.compile(
    rf"(.*?[\p{{L}}\p{{M}}])(?:(?:\s|(?!/)){_NOTES}| +(?:{_ABBREVIATED})\.)\s*"
)
_PART_OF_SPEECH = regex.compile(rf"{_SEVERAL}|{_IN_BRACKETS}")
_PHONETIC = regex.compile(rf"^{_PRONUNCIATION}$|^[\P{{Han}}]*[\p{{InIPAExtensions}}ˈˌː]\P{{Han}}*$")
_PINYIN = regex.compile(r"(?i)(?=.*[āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ])[\p{Latin}' ]+|(?:[a-zü]+[1-5] ?)+")


def cut_dictionary_line(line: str) -> list[str] | None:
    """The word and the meaning of a line such as `pebble [ˈpebl] n. a small stone`."""
    found = _DICTIONARY_LINE.fullmatch(line)
    return [found["word"], found["meaning"]] if found else None


def bare_word(text: str) -> str:
    """A word without the pronunciation or part of speech after it, as in `run (verb)`."""
    found = text.rstrip().endswith(tuple(")）]］/.")) and _ANNOTATED_WORD.fullmatch(text[:300])
    return found[1] if found else text


def is_annotation(cell: str) -> bool:
    """Whether a cell is only a part of speech or a pronunciation."""
    return bool(_PART_OF_SPEECH.fullmatch(cell) or _PHONETIC.match(cell))


def is_pinyin(cell: str) -> bool:
    """Whether a cell could be Chinese in Latin letters, with tones as accents or digits."""
    return bool(_PINYIN.fullmatch(cell[:100]))
