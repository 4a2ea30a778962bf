"""How the page offers the options by which a word list is read and spelt."""

from puzzlemill.core.form import Choice, Entry
from puzzlemill.words.options import NONE
from puzzlemill.words.spelling import ANY_LANGUAGE, LANGUAGES_WITH_RULES

_SEPARATORS = {
    "comma": "Comma",
    "semicolon": "Semicolon",
    "tab": "Tab",
    "colon": "Colon",
    "bar": "Bar |",
    "space": "First space",
    "newline": "Line break",
    NONE: "None",
}
_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese (Shift JIS)",
    "euc-jp": "Japanese (EUC)",
    "cp949": "Korean",
}
_COMMON_LANGUAGES = ("ar", "de", "el", "en", "fr", "hi", "it", "ko", "nl", "pl", "pt", "ru", "zh")


def _choices(labels: dict[str, str]) -> dict[str, Choice]:
    return {value: Choice(label) for value, label in labels.items()}


READING = {
    "sheet": Entry(place="reading"),
    "header": Entry(place="reading", choices=_choices({"true": "Yes", "false": "No"})),
    "word_column": Entry(place="reading"),
    "clue_column": Entry(place="reading", choices=_choices({NONE: "None"})),
    "score_column": Entry(place="reading", choices=_choices({NONE: "None"})),
    "separator": Entry(place="reading", choices=_choices(_SEPARATORS)),
    "encoding": Entry(place="reading", choices=_choices(_ENCODINGS)),
}


def spelling_entries() -> dict[str, Entry]:
    from babel import Locale

    names = Locale("en").languages
    codes = sorted({*_COMMON_LANGUAGES, *LANGUAGES_WITH_RULES}, key=names.__getitem__)
    languages = {ANY_LANGUAGE: "Any"} | {code: names[code] for code in codes}
    return {
        "language": Entry(hint="For its rules of spelling.", choices=_choices(languages)),
        "fold_accents": Entry("Drop accents"),
    }
